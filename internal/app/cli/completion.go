package cli

import (
	"github.com/spf13/cobra"

	"github.com/life/life/internal/app/command"
)

// addCompletion adds cobra's own command, which by itself would answer an
// unknown shell with its help and success.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil {
		cmd.Short = "Print a completion script for bash, zsh, fish or powershell"
		cmd.RunE = func(*cobra.Command, []string) error {
			return command.Usagef("name a shell: life completion bash, zsh, fish or powershell")
		}
	}
}
