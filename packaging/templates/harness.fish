# Completion of harness for fish.

# Whether the command on the line is exactly this one, such as `harness policy check`.
function __harness_at
    set -l found harness
    for word in (commandline -opc)[2..-1]
        contains -- "$found $word" $__harness_commands; or break
        set found "$found $word"
    end
    test "$found" = "$argv"
end

set -g __harness_commands
@COMMANDS@
