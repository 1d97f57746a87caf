; The Windows installer, for Inno Setup 6.3 or later. build.py gives it Version, Folder, Icon and Architecture.
; It installs for one user, and leaves their campaigns alone when it is removed. Untried.

[Setup]
AppId=Gettone
AppName=Gettone
AppVersion={#Version}
DefaultDirName={autopf}\Gettone
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ChangesAssociations=yes
ArchitecturesAllowed={#Architecture}
ArchitecturesInstallIn64BitMode={#Architecture}
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\gettone.exe
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "it"; MessagesFile: "compiler:Languages\Italian.isl"

[CustomMessages]
en.Campaign=Gettone campaign
it.Campaign=Campagna di Gettone

[InstallDelete]
; An older version's libraries and cards must not mix with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Gettone"; Filename: "{app}\gettone.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.gettone"; ValueType: string; ValueData: "Gettone.Campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Gettone.Campaign"; ValueType: string; ValueData: "{cm:Campaign}"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Gettone.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\gettone.exe,0"
Root: HKA; Subkey: "Software\Classes\Gettone.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\gettone.exe"" ""%1"""

[Run]
Filename: "{app}\gettone.exe"; Description: "{cm:LaunchProgram,Gettone}"; Flags: nowait postinstall skipifsilent
