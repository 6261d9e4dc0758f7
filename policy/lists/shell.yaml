lists:
  # The agent's shell need not have the hook's environment, so only these variables are taken from
  # it: those that say where things lie.
  place_variables: ["XDG_*", "{,LOCAL}APPDATA", USER, CLAUDE_PROJECT_DIR]
  # To look for one of these in another machine's environment is not to look for a secret.
  plain_topics:
    - glob: ["*_*", "*{path,home,host,port,proxy,lang,locale,shell,term,user,version,debug,level}*",
             "{env,tz,log,node,npm,python,java,go,ruby,php,rust,cuda,gpu,nvidia,display,ci,ssl}"]
      ignore_case: true
  # MCP tools that are taken to use the files in their input, unless it also names another place.
  file_reading_tools:
    - glob: "mcp__*__{read,view,cat,open,get,head,tail}_{,text_,media_,multiple_,local_}file*"
      except: "*_{info,metadata,stats,size}"
    - "mcp__*__{read,readFile,file_read,fs_read}"
  file_writing_tools:
    - "mcp__*__{write,edit,create,update,append,patch,modify,save}_{,to_,new_,text_,local_}file*"
    - "mcp__*__{write,edit,writeFile,file_write,fs_write,edit_block,replace_file_text*}"
  path_inputs: [path, paths, file, files, uri, "file{,_}{[pP]ath,[nN]ame}{,s}", relative_path,
                pathInProject]
  remote_inputs: [owner, repo, repository, project_id, bucket, host, sandbox_id, "container*"]
