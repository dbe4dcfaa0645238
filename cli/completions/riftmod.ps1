# PowerShell completion for riftmod. The program itself says what may stand at the cursor.
Register-ArgumentCompleter -Native -CommandName riftmod, riftmod.exe -ScriptBlock {
	param($current, $command, $cursor)
	$words = @($command.CommandElements | Select-Object -Skip 1 |
		Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
	$arguments = @('completions', '--at', $words.Count, '--') + $words + @($current | Where-Object { $_ })
	# With no candidate, PowerShell offers paths by itself.
	& $command.GetCommandName() @arguments 2> $null | Where-Object { $_ -notmatch '^:' } | ForEach-Object {
		$word, $help = $_ -split "`t"
		[System.Management.Automation.CompletionResult]::new($word, $word, 'ParameterValue', "$help ")
	}
}
