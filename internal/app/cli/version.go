package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/internal/app/command"
)

// addVersion adds 'life version', and 'life --version' for those who try that.
func addVersion(root *cobra.Command) {
	var asJSON, asked bool
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the kernel in use",
		Long: `Print the version, and the kernel in use: the instruction set that steps cells.
LIFE_KERNEL=avx512, avx2, neon or portable forces one.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return printVersion(cmd, asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	root.AddCommand(cmd)

	root.Flags().BoolVar(&asked, "version", false, "the same as 'life version'")
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if asked {
			return printVersion(cmd, false)
		}
		return cmd.Help()
	}
}

func printVersion(cmd *cobra.Command, asJSON bool) error {
	kernel, err := life.Kernel()
	if err != nil {
		return command.WithStatus(command.StatusUsage, err)
	}
	v := struct {
		Version  string `json:"version"`
		Kernel   string `json:"kernel"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{"(devel)", kernel, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		v.Version = info.Main.Version
	}
	if asJSON {
		return command.PrintJSON(cmd.OutOrStdout(), v)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "life %s, kernel %s, %s %s\n", v.Version, v.Kernel, v.Go, v.Platform)
	return err
}
