<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-nlpstudio">
    <comment>NLP Studio workspace</comment>
    <glob pattern="*.nlpstudio"/>
  </mime-type>
  <mime-type type="application/x-nlphomework">
    <comment>NLP Studio homework</comment>
    <glob pattern="*.nlphomework"/>
  </mime-type>
</mime-info>
