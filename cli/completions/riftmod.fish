# fish completion for riftmod. The program itself says what may stand at the cursor.
function __riftmod_complete
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l program (string replace -r '^~' $HOME -- $words[1])
	set -e words[1]
	for line in ($program completions --at (count $words) -- $words $current 2> /dev/null)
		switch $line
			case :files
				__fish_complete_path $current
			case :folders
				__fish_complete_directories $current
			case '*'
				printf '%s\n' $line
		end
	end
end
complete -c riftmod -f -a '(__riftmod_complete)'
