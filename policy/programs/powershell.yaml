# PowerShell, its cmdlets, and the .NET methods that touch files.
#
# A cmdlet's operands are the values of `path`, with wildcards expanded, and of `literal_path`. One
# that implies `takes_items` gets them from the pipeline where it has neither. A path on the `Env:`
# drive becomes a value of `environment_drive`. An abbreviation means the first spelling that fits.

pwsh:
  style: powershell
  options_first: true
  flags: &host-flags
    inline: [-Command, --command]
    script: [-File, --file]
    inline_with_arguments: [-CommandWithArgs, -cwa]
    help: [-Help, "-?"]
    other: [-NoProfile, -NoLogo, -NoExit, -NonInteractive, -Interactive, -Login, -Sta, -Mta]
  options: &host-options
    encoded: [-EncodedCommand, -ec]
    chdir: [-WorkingDirectory, -wd]
    other: [-w, -ExecutionPolicy, -ep, -WindowStyle, -InputFormat, -if, -OutputFormat, -of,
            -ConfigurationName, -ConfigurationFile, -SettingsFile, -CustomPipeName, -Version]
  last: [inline, script, inline_with_arguments]
  effects:
    - {interprets: all, if: inline, language: powershell}
    - {interprets: first, if: inline_with_arguments, language: powershell}
    - &encoded {interprets: encoded, language: powershell-base64}
    - &piped {interprets: input, if: inline, args: "-", language: powershell}
    - {sources: all, or: input, unless: [inline, inline_with_arguments, encoded],
       language: powershell}

# Windows PowerShell takes a command where pwsh takes a file.
powershell:
  style: powershell
  options_first: true
  flags: *host-flags
  options: *host-options
  last: [inline, script]
  effects:
    - {interprets: all, or: input, unless: [script, encoded], language: powershell}
    - {sources: all, if: script, language: powershell}
    - *encoded
    - *piped

# What every cmdlet takes.
"*":
  style: powershell
  flags:
    dry_run: [-WhatIf, -wi]
    help: ["-?"]
    other: [-Verbose, -vb, -Debug, -db, -Confirm, -cf, -PassThru]
  options:
    other: [-ErrorAction, -ea, -ErrorVariable, -ev, -WarningAction, -wa, -WarningVariable, -wv,
            -InformationAction, -infa, -InformationVariable, -iv, -OutVariable, -ov, -OutBuffer,
            -ob, -PipelineVariable, -pv, -ProgressAction, -proga, -Credential, -Encoding]

# Files

Remove-Item:
  style: powershell
  aliases: [ri, rm, rmdir, rd, del, erase]
  flags: &item-flags {recursive: [-Recurse], force: [-Force], takes_items: [], other: [-Container]}
  options: &item-options
    path: &path [-Path]
    literal_path: &literal-path [-LiteralPath, -PSPath, -lp]
    include: [-Include, -Filter]
    exclude: [-Exclude]
    target: [-Destination]
    environment_drive: []
    other: [-Stream, -ToSession, -FromSession]
  implies: [takes_items]
  positional: [path]
  operands: {deletes: all}
  outputs: summary

Copy-Item:
  style: powershell
  aliases: [cpi, cp, copy]
  flags: *item-flags
  options: *item-options
  implies: [takes_items]
  positional: [path, target]
  operands: {copies: all}

Move-Item:
  style: powershell
  aliases: [mi, mv, move]
  flags: *item-flags
  options: *item-options
  implies: [takes_items]
  positional: [path, target]
  operands: {moves: all}

Rename-Item:
  style: powershell
  aliases: [rni, ren]
  flags: {force: [-Force], takes_items: [], renames: []}
  options: {path: *path, literal_path: *literal-path, target: [-NewName]}
  implies: [takes_items, renames]
  positional: [path, target]
  effects:
    - {moves: all, if: target}

New-Item:
  style: powershell
  aliases: [ni]
  flags: {force: [-Force], stores: []}
  options:
    literal_path: [-Path]
    leaf: [-Name]
    content: [-Value, -Target]
    kind: [-ItemType, -Type]
  implies: [stores]
  positional: [literal_path]
  effects:
    - {creates: all, args: {regex: '(?i)^(-\w+:)?(d|dir|directory)$'}}
    - {writes: all, if: force, args: &file {regex: '(?i)^(-\w+:)?(f|file)$'}}
    - {writes: all, if: force, unless: kind}
    - {appends: all, unless: force, args: *file}
    - {appends: all, unless: [force, kind]}

md:
  style: powershell
  aliases: [mkdir]
  flags: {force: [-Force, -p]}
  options: {literal_path: [-Path], leaf: [-Name]}
  positional: [literal_path]
  operands: {creates: all}

Get-Content:
  style: powershell
  aliases: [gc, cat, type]
  flags: {force: [-Force], takes_items: [], other: [-Raw, -Wait, -AsByteStream]}
  options:
    path: *path
    literal_path: *literal-path
    include: [-Include, -Filter]
    exclude: [-Exclude]
    environment_drive: []
    other: [-TotalCount, -First, -Head, -Tail, -Last, -ReadCount, -Delimiter, -Stream]
  implies: [takes_items]
  positional: [path]
  operands: {reads: all}
  outputs: content

Import-Csv, Import-Clixml, Import-PowerShellDataFile, Format-Hex:
  style: powershell
  options: {path: *path, literal_path: *literal-path, other: [-Delimiter, -Header, -Count]}
  positional: [path, other]
  operands: {reads: all}
  outputs: derived

Set-Content:
  style: powershell
  flags: &store-flags
    force: [-Force]
    append: [-Append]
    no_clobber: [-NoClobber]
    stores: []
    other: [-NoNewline, -AsByteStream, -NoTypeInformation]
  options: &store-options
    path: [-Path, -FilePath]
    literal_path: *literal-path
    content: [-Value, -InputObject]
    other: [-Width, -Delimiter, -Stream, -Variable, -Depth]
  implies: [stores]
  positional: [path, content]
  operands: {writes: all}

Add-Content:
  style: powershell
  aliases: [ac]
  flags: *store-flags
  options: *store-options
  implies: [stores]
  positional: [path, content]
  operands: {appends: all}

Out-File, Export-Csv, Export-Clixml:
  style: powershell
  flags: *store-flags
  options: *store-options
  implies: [stores]
  positional: [path, other]
  operands: {writes: all}

Tee-Object:
  style: powershell
  aliases: [tee]
  flags: *store-flags
  options: *store-options
  positional: [path]
  operands: {writes: all}
  outputs: content

Clear-Content:
  style: powershell
  aliases: [clc]
  flags: *item-flags
  options: *item-options
  implies: [takes_items]
  positional: [path]
  operands: {writes: all}

Compress-Archive:
  style: powershell
  flags: {force: [-Force], recursive: [], takes_items: [], other: [-Update]}
  options:
    path: *path
    literal_path: *literal-path
    target: [-DestinationPath]
    other: [-CompressionLevel]
  implies: [recursive, takes_items]
  positional: [path, target]
  effects:
    - {copies: all, if: target}

# Listings and paths

Get-ChildItem:
  style: powershell
  aliases: [gci, ls, dir]
  flags:
    recursive: [-Recurse, -s]
    force: [-Force, -Hidden, -ah]
    only_files: [-File, -af]
    only_folders: [-Directory, -ad]
    names: [-Name]
    lists: []
    takes_items: []
    other: [-FollowSymlink, -ReadOnly, -System]
  options:
    path: *path
    literal_path: *literal-path
    include: [-Include, -Filter]
    exclude: [-Exclude]
    depth: [-Depth]
    environment_drive: []
    other: [-Attributes]
  implies: [lists, takes_items]
  positional: [path, include]
  outputs: items

Get-Item:
  style: powershell
  aliases: [gi]
  flags: *item-flags
  options: *item-options
  implies: [takes_items]
  positional: [path]
  outputs: items

Resolve-Path, Convert-Path:
  style: powershell
  flags: *item-flags
  options: *item-options
  implies: [takes_items]
  positional: [path]
  outputs: items

"Join-Path, [IO.Path]::Combine, [IO.Path]::Join":
  style: powershell
  flags: {other: [-Resolve]}
  options: {parent: [-Path], content: [-ChildPath, -AdditionalChildPath]}
  positional: [parent, content]
  outputs: joined-path

Split-Path:
  style: powershell
  flags:
    parent: [-Parent]
    name: [-Leaf]
    piece: [-LeafBase, -Extension, -Qualifier, -NoQualifier, -IsAbsolute]
    takes_items: []
  options: {literal_path: [-Path, -LiteralPath]}
  implies: [takes_items]
  positional: [literal_path]
  effects:
    - {outputs: file-name, if: name}
    - {outputs: folder-name, unless: piece}

Get-Location:
  style: powershell
  aliases: [gl]
  outputs: cwd

New-TemporaryFile, [IO.Path]::GetTempFileName:
  style: powershell
  outputs: temp-path

New-Guid, [guid]::NewGuid, [IO.Path]::GetRandomFileName:
  style: powershell
  outputs: unique-name

Select-String:
  style: powershell
  aliases: [sls]
  model: search
  flags:
    fixed: [-SimpleMatch]
    invert: [-NotMatch]
    no_lines: [-Quiet]
    extended: []
    ignore_case: []
    other: [-CaseSensitive, -AllMatches, -List, -Raw, -NoEmphasis]
  options:
    pattern: [-Pattern]
    path: *path
    literal_path: *literal-path
    include: [-Include]
    exclude: [-Exclude]
    context: [-Context]
    other: [-Culture, -InputObject]
  implies: [extended, ignore_case]
  positional: [pattern, path]
  effects:
    - {outputs: summary, if: no_lines}
  outputs: content

# Pipelines

Write-Output:
  style: powershell
  aliases: [echo, write]
  flags: &write-flags {other: [-NoEnumerate, -NoNewline]}
  options: &write-options
    content: [-InputObject, -Object, -Message, -MessageData, -ScriptBlock, -Expression]
    other: [-ForegroundColor, -BackgroundColor, -Separator, -Category, -ArgumentList]
  positional: [content]
  outputs: values

? Write-Host, Write-Warning, Write-Error, Write-Information, Write-Verbose, Write-Debug,
  Invoke-Command, [Console]::WriteLine, [Console]::Write
: style: powershell
  flags: *write-flags
  options: *write-options
  positional: [content]
  outputs: values

Select-Object:
  style: powershell
  aliases: [select]
  effects: &names-or-content
    - {outputs: names, args: {regex: '(?i)^(-\w+ )?(Name|Key)$'}}
    - {outputs: content}

Format-Table, Format-List, Format-Wide, ft, fl, fw:
  style: powershell
  effects: *names-or-content

# With nothing piped to it, `sort` is the native program.
Sort-Object:
  style: powershell
  aliases: [sort]
  flags: {other: [-Descending, -Unique, -CaseSensitive, -Stable]}
  options: {path: [], other: [-Property, -Top, -Bottom, -Culture]}
  positional: [path]
  effects:
    - {reads: all, unless: input}
  outputs: content

Get-Unique, Out-String, Out-Host, Out-Default, Where-Object, ForEach-Object:
  style: powershell
  outputs: content

? ConvertFrom-Json, ConvertTo-Json, ConvertFrom-Csv, ConvertTo-Csv, ConvertFrom-StringData,
  Group-Object
: style: powershell
  outputs: derived

# These show nothing of what they are given.
? Out-Null, Measure-Object, measure, Test-Path, Get-FileHash, Get-Acl, Get-ItemProperty, Get-Member,
  Set-Item, Set-Variable, Set-Location, sl, chdir, Push-Location, Pop-Location, Get-Command, gcm,
  Get-Help, ConvertTo-SecureString, Unblock-File, [Environment]::SetEnvironmentVariable,
  [string]::IsNullOrEmpty, [string]::IsNullOrWhiteSpace, [IO.File]::Exists, [IO.Directory]::Exists,
  [IO.File]::GetLastWriteTime, [IO.Path]::GetExtension, [IO.Path]::GetFileNameWithoutExtension
: style: powershell
  outputs: summary

# Code and the network

Invoke-Expression:
  style: powershell
  aliases: [iex]
  flags: {same_shell: []}
  options: {code: [-Command]}
  implies: [same_shell]
  positional: [code]
  effects:
    - {interprets: code, or: input, language: powershell}

"[scriptblock]::Create, [object]::InvokeScript":
  style: powershell
  options: {code: []}
  positional: [code]
  effects:
    - {interprets: code, language: powershell}

Start-Process:
  style: powershell
  aliases: [saps, start]
  flags: {other: [-Wait, -NoNewWindow, -UseNewEnvironment, -LoadUserProfile]}
  options:
    program: [-FilePath]
    arguments: [-ArgumentList, -Args]
    chdir: [-WorkingDirectory]
    output: [-RedirectStandardOutput, -RedirectStandardError]
    other: [-Verb, -WindowStyle, -RedirectStandardInput, -Environment]
  positional: [program, arguments]
  effects:
    - {interprets: [program, arguments], language: cmd}
    - {writes: output}

Invoke-WebRequest:
  style: powershell
  aliases: [iwr]
  flags: &web-flags {other: [-UseBasicParsing, -SkipCertificateCheck, -SkipHttpErrorCheck]}
  options: &web-options
    output: [-OutFile]
    upload: [-InFile]
    method: [-Method]
    other: [-Uri, -Headers, -Body, -Form, -ContentType, -UserAgent, -TimeoutSec, -Token]
  effects: &web-effects
    - {reads: upload}
    - {writes: output}
    - {outputs: download}

Invoke-RestMethod:
  style: powershell
  aliases: [irm]
  flags: *web-flags
  options: *web-options
  effects: *web-effects

# .NET. `[object]` stands for any object, which is the method's first argument.

"[object]::DownloadString, [object]::DownloadData":
  style: powershell
  outputs: download

"[object]::DownloadFile":
  style: powershell
  options: {client: [], url: [], literal_path: []}
  positional: [client, url, literal_path]
  operands: {writes: all}
  outputs: download

"[IO.File]::Delete, [IO.Directory]::Delete, [object]::Delete":
  style: powershell
  options: &method {literal_path: [], content: [], target: [], other: []}
  positional: [literal_path, other]
  effects:
    - {deletes: all, args: "True", recursive: true}
    - {deletes: all, unless: other}

? "[Microsoft.VisualBasic.FileIO.FileSystem]::DeleteDirectory,
  [Microsoft.VisualBasic.FileIO.FileSystem]::DeleteFile"
: style: powershell
  options: *method
  positional: [literal_path, other, other]
  effects:
    - {deletes: all, recursive: true}

? "[IO.File]::ReadAllText, [IO.File]::ReadAllLines, [IO.File]::ReadAllBytes, [IO.File]::ReadLines,
  [IO.File]::OpenText, [IO.File]::OpenRead"
: style: powershell
  options: *method
  positional: [literal_path, other]
  operands: {reads: all}
  outputs: content

? "[IO.File]::WriteAllText, [IO.File]::WriteAllLines, [IO.File]::WriteAllBytes, [IO.File]::Create,
  [IO.File]::CreateText"
: style: powershell
  flags: {stores: []}
  options: *method
  implies: [stores]
  positional: [literal_path, content, other]
  operands: {writes: all}

"[IO.File]::AppendAllText, [IO.File]::AppendAllLines, [IO.File]::AppendText":
  style: powershell
  flags: {stores: []}
  options: *method
  implies: [stores]
  positional: [literal_path, content, other]
  operands: {appends: all}

"[IO.File]::Copy, [object]::CopyTo":
  style: powershell
  options: *method
  positional: [literal_path, target, other]
  operands: {copies: all}

"[IO.File]::Move, [IO.Directory]::Move, [object]::MoveTo":
  style: powershell
  options: *method
  positional: [literal_path, target, other]
  operands: {moves: all}

"[IO.Directory]::CreateDirectory":
  style: powershell
  options: *method
  positional: [literal_path, other]
  operands: {creates: all}

"[IO.Path]::GetFullPath":
  style: powershell
  options: *method
  positional: [literal_path, other]
  outputs: full-path

"[Environment]::GetEnvironmentVariable":
  style: powershell
  options: *method
  positional: [literal_path, other]
  outputs: variables

"[Environment]::GetEnvironmentVariables":
  style: powershell
  outputs: environment
