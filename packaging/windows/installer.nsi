; Installs for the current user, so it needs no administrator. It never touches the data directory.
; scripts/package defines VERSION, FILES (the directory to install) and OUTPUT.

Target amd64-unicode
Name "Makhos"
OutFile "${OUTPUT}"
Icon "makhos.ico"
UninstallIcon "makhos.ico"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
InstallDir "$LOCALAPPDATA\Programs\Makhos"
AutoCloseWindow true
BrandingText "Makhos ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Makhos"
!define WM_CLOSE 0x0010

LoadLanguageFile "${NSISDIR}\Contrib\Language files\English.nlf"
LoadLanguageFile "${NSISDIR}\Contrib\Language files\Thai.nlf"
LangString confirm_stop ${LANG_ENGLISH} "Makhos is running. Stop it and go on? Games are saved."
LangString confirm_stop ${LANG_THAI} "หมากฮอสเปิดอยู่ จะปิดแล้วทำต่อไหม เกมทั้งหมดบันทึกไว้แล้ว"
LangString data_stays ${LANG_ENGLISH} "Makhos will be removed. Your classes and games stay in $PROFILE\.local\share\makhos."
LangString data_stays ${LANG_THAI} "โปรแกรมหมากฮอสจะถูกลบ ส่วนชั้นเรียนและเกมยังอยู่ที่ $PROFILE\.local\share\makhos"

Page instfiles
UninstallText "$(data_stays)"
UninstPage uninstConfirm
UninstPage instfiles

; Windows cannot replace a running program. Closing the tray's window stops the server, and the
; file can be deleted once that process has ended.
!macro StopServer
    FindWindow $0 "MakhosTray"
    IntCmp $0 0 stopped
    MessageBox MB_OKCANCEL "$(confirm_stop)" /SD IDOK IDOK +2
    Quit
    SendMessage $0 ${WM_CLOSE} 0 0 /TIMEOUT=5000
    StrCpy $1 0
retry:
    Sleep 200
    Delete "$INSTDIR\makhos.exe"
    IntOp $1 $1 + 1
    IntCmp $1 50 stopped
    IfFileExists "$INSTDIR\makhos.exe" retry
stopped:
!macroend

Section
    !insertmacro StopServer
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Makhos.lnk" "$INSTDIR\makhos.exe" "" "" 0 SW_SHOWMINIMIZED
    CreateShortcut "$DESKTOP\Makhos.lnk" "$INSTDIR\makhos.exe" "" "" 0 SW_SHOWMINIMIZED
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Makhos"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\makhos.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    IfSilent +2
    Exec '"$INSTDIR\makhos.exe"'
SectionEnd

; Deletes by name, because /D= may have chosen a directory that holds other files.
Section Uninstall
    !insertmacro StopServer
    Delete "$INSTDIR\makhos.exe"
    Delete "$INSTDIR\makhos64.dll"
    Delete "$INSTDIR\makhos.htm"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\uninstall.exe"
    Delete "$INSTDIR\licences\*.txt"
    RMDir "$INSTDIR\licences"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Makhos.lnk"
    Delete "$DESKTOP\Makhos.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
