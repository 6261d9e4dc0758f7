# Completion of harness for bash 3.2 and later. It does not need the bash-completion package.

# Sets `offers` for `COMMAND`, `COMMAND --option` or `COMMAND:OPERAND_NUMBER`.
# Fails for an option that takes no value.
_harness_offers() {
  case $1 in
@COMMANDS@
    *) return 1 ;;
  esac
}

_harness() {
  local command=${1##*/} typed=$2 option='' operands=0 offers='' word IFS=' '
  command=${command/-/ }
  COMPREPLY=()
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == -- ]]; then
      return
    elif [[ $word == = ]]; then # bash splits `--format=json` in three
      continue
    elif [[ -n $option ]]; then
      option=''
    elif ! _harness_offers "$command $word"; then
      [[ $word == -* ]] || operands=$((operands + 1))
    elif [[ $word == -* ]]; then
      option=$word
    else
      command="$command $word"
    fi
  done
  offers=''
  if [[ -n $option ]]; then
    _harness_offers "$command $option"
  elif [[ $typed == -* ]] || ! _harness_offers "$command:$operands"; then
    _harness_offers "$command"
  fi
  # With no reply, bash completes file names.
  for word in $offers; do
    if [[ $word == "$typed"* && ($word != -* || $typed == -*) ]]; then
      COMPREPLY+=("$word")
    fi
  done
}

complete -o default -F _harness harness harness-check harness-view
