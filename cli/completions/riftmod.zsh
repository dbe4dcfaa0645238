#compdef riftmod
# zsh completion for riftmod. The program itself says what may stand at the cursor.
_riftmod() {
	local line
	local -a candidates
	for line in ${(f)"$(${(Q)~words[1]} completions --at $((CURRENT - 2)) -- "${(@Q)words[2,CURRENT]}" 2> /dev/null)"}; do
		case $line in
		:files) _files ;;
		:folders) _files -/ ;;
		*) candidates+=("${line/$'\t'/:}") ;;
		esac
	done
	_describe riftmod candidates
}
if [[ $funcstack[1] == _riftmod ]]; then
	_riftmod "$@"
else
	compdef _riftmod riftmod
fi
