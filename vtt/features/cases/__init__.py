"""Cases: adventures dealt from written parts."""
