package cli

import "github.com/spf13/cobra"

func newConvertCommand() *cobra.Command {
	var (
		in  inputFlags
		out = outputFlags{noRescue: true}
	)
	cmd := &cobra.Command{
		Use:   "convert [PATTERN]",
		Short: "Write a pattern in another format",
		Long: `Write a pattern in another format. Its position, generation, rule, name and
comments are kept where that format can hold them.

` + patternHelp,
		Example: `  life convert glider --to cells
  life convert board.csv -o board.rle.gz`,
		Args: atMostOnePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := out.prepare(cmd); err != nil {
				return err
			}
			p, err := in.load(cmd, args)
			if err != nil {
				return err
			}
			return out.write(cmd, p)
		},
	}
	out.register(cmd)
	in.register(cmd)
	return cmd
}
