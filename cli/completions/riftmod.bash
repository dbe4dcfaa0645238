# bash completion for riftmod. The program itself says what may stand at the cursor.
_riftmod() {
	local line
	COMPREPLY=()
	while IFS= read -r line; do
		case $line in
		:files) compopt -o default ;;
		:folders) compopt -o plusdirs ;;
		*) COMPREPLY+=("${line%%$'\t'*}") ;;
		esac
	done < <("${1/#\~/$HOME}" completions --at "$((COMP_CWORD - 1))" -- "${COMP_WORDS[@]:1}" 2> /dev/null | tr -d '\r')
}
complete -F _riftmod riftmod
