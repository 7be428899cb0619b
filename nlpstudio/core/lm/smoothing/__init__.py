"""The smoothers. Each fills in one recursion, which starts from the uniform distribution 1/V:

    p_n(w | h) = share(h w) + weight(h) * p_(n-1)(w | h less its oldest word)

One that backs off leaves out the second term for the words that it has seen after h.
"""
