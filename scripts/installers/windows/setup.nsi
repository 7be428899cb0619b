; The setup program. It installs for one user, so it needs no administrator.
; makensis is given VERSION, PROGRAM (PyInstaller's folder), SETUP (the file to write) and COMPRESSOR.
Unicode true
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "NLP Studio"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define COMMANDS "$INSTDIR\nlpstudio.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\NLPStudio"

Name "${NAME}"
OutFile "${SETUP}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
AllowSkipFiles off

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for your account. It needs no administrator and no \
    internet connection.$\n$\nIf you have another version, this one replaces it and keeps your work."
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your workspaces, word lists and downloads stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is open. Close it, then choose Retry." \
            /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what setup wrote, with the compiled kernels among it: a file that the user saved in the folder stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMANDS}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${WINDOW}"
    Delete "${COMMANDS}"
!macroend

!macro Associate ending kind
    WriteRegStr HKCU "${CLASSES}\.${ending}" "" "NLPStudio.${kind}"
    WriteRegStr HKCU "${CLASSES}\NLPStudio.${kind}" "" "${NAME} ${kind}"
    WriteRegStr HKCU "${CLASSES}\NLPStudio.${kind}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\NLPStudio.${kind}\shell\open\command" "" '"${WINDOW}" "%1"'
!macroend

!macro Dissociate ending kind
    DeleteRegKey HKCU "${CLASSES}\.${ending}"
    DeleteRegKey HKCU "${CLASSES}\NLPStudio.${kind}"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
        !insertmacro RemoveProgram
    ${EndIf}
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall.exe"  ; first, so that a setup that fails can be removed or repeated
    File /r "${PROGRAM}\*"

    SetOutPath "$DOCUMENTS"  ; where the shortcuts start, so that nobody is led to save among the program's files
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"
    CreateShortcut "$SMPROGRAMS\${NAME} commands.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR;%PATH%" & nlpstudio --help'

    !insertmacro Associate nlpstudio workspace
    !insertmacro Associate nlphomework homework
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$SMPROGRAMS\${NAME} commands.lnk"
    !insertmacro Dissociate nlpstudio workspace
    !insertmacro Dissociate nlphomework homework
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro AnnounceFileTypes
SectionEnd
