package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/app/command"
	"github.com/life/life/internal/text"
	"github.com/life/life/patterns"
)

const patternHelp = `PATTERN is a file in any format, or - or nothing for standard input. When no
such file exists it is the pattern itself: a board, an RLE body, an apgcode, or
a name from 'life patterns'.`

// standardStream is the name of standard input, and of standard output.
const standardStream = "-"

// inputFlags say how a PATTERN is read, and how it will be advanced.
type inputFlags struct {
	rule     ruleFlag
	infinite bool
	from     format.Format
	alive    string
	memory   memoryFlag
	engine   life.Engine
	threads  int
}

// register adds --rule, --infinite, --from, --alive and --memory, and completes PATTERN.
func (f *inputFlags) register(cmd *cobra.Command) {
	f.rule.register(cmd, "use this rule, such as B36/S23, HighLife or B3/S23:T64,64")
	cmd.Flags().BoolVar(&f.infinite, "infinite", false, "drop the board's edges or the grid, for the infinite plane")
	addChoiceFlag(cmd, &f.from, "from", "read PATTERN as this `FORMAT`, where its content cannot tell",
		slices.Concat(writtenFormats, []format.Format{format.DBLife, format.MCell, format.Image})...)
	cmd.Flags().StringVar(&f.alive, "alive", "", "the `SYMBOL`, number or colour of the live cells of a picture, board or image")
	command.Suggest(cmd, "alive")
	f.memory.register(cmd)
	cmd.ValidArgsFunction = completePattern
}

// registerEngine adds --engine and --threads.
func (f *inputFlags) registerEngine(cmd *cobra.Command) {
	f.engine = life.Auto
	addChoiceFlag(cmd, &f.engine, "engine", "algorithm", life.Auto, life.Dense, life.Tiles, life.HashLife)
	addThreadsFlag(cmd, &f.threads)
}

func (f *inputFlags) settings() life.Settings {
	return life.Settings{Engine: f.engine, Threads: f.threads, Memory: f.memory.budget()}
}

func atMostOnePattern(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("expected one PATTERN but got %d; quote a pattern or file name that holds spaces", len(args))
	}
	return nil
}

// completePattern offers built-in names. When none fits, the shell offers files.
func completePattern(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			return nil, cobra.ShellCompDirectiveDefault
		}
	}
	var names []cobra.Completion
	for _, entry := range patterns.All() {
		if strings.HasPrefix(entry.Name, prefix) {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// load reads the PATTERN in args, if there is one, or else standard input. The
// universe comes with its settings, and is known to be able to run with them.
func (f *inputFlags) load(cmd *cobra.Command, args []string) (*format.Pattern, error) {
	if len(args) == 0 {
		if command.IsTerminal(cmd.InOrStdin()) {
			return nil, command.WithStatus(command.StatusUsage, cmd.Help())
		}
		args = []string{standardStream}
	}
	if _, err := life.Kernel(); err != nil {
		return nil, command.WithStatus(command.StatusUsage, err)
	}
	if grid := f.rule.rule.Grid().String(); f.infinite && grid != "" {
		return nil, command.Usagef("--infinite drops the grid, but --rule asks for the grid %s", grid)
	}

	progress := command.StartProgress(cmd.ErrOrStderr())
	if args[0] != standardStream { // The program that feeds a pipe may have a line of its own.
		progress.Set("reading %s", args[0])
	}
	settings := f.settings()
	decoder := format.Decoder{Infinite: f.infinite || f.rule.plane, Memory: settings.Memory, From: f.from, Alive: f.alive}
	if f.rule.given {
		decoder.Rule = &f.rule.rule
	}
	p, err := command.Interruptibly(cmd.Context(), func() (*format.Pattern, error) {
		return readPattern(decoder, args[0], cmd.InOrStdin())
	})
	if progress.Stop(); err != nil {
		return nil, withWayOut(err)
	}
	for _, warning := range p.Warnings {
		command.Note(cmd, "%s: %s", sourceName(args[0]), warning)
	}
	if decoder.Infinite && slices.Contains(boardFormats, p.Format) {
		p.Format = format.RLE // Unlike a board, it can say where the result lies.
	}
	p.Universe.Settings = settings
	return p, withWayOut(p.Universe.Advance(cmd.Context(), 0))
}

// withWayOut adds to a library error the flag that gets around it.
func withWayOut(err error) error {
	switch {
	case errors.Is(err, life.ErrEngine):
		return command.Usagef("%w; leave out --engine", err)
	case errors.Is(err, life.ErrMemory):
		return fmt.Errorf("%w; allow more with --memory", err)
	case errors.Is(err, life.ErrOffGrid):
		return fmt.Errorf("%w; give a larger grid with --rule, or none with --infinite", err)
	}
	return err
}

func sourceName(arg string) string {
	if arg == standardStream {
		return "standard input"
	}
	return text.Truncate(arg, 200)
}

func readPattern(decoder format.Decoder, arg string, stdin io.Reader) (*format.Pattern, error) {
	if arg == standardStream {
		return readNamed(decoder, sourceName(arg), stdin)
	}
	info, err := os.Stat(arg)
	if err == nil && !info.IsDir() {
		return readFile(decoder, arg)
	}
	if entry, ok := patterns.Lookup(arg); ok {
		return readBuiltIn(decoder, entry)
	}
	switch {
	case err == nil:
		return nil, fmt.Errorf("%s: is a directory, not a pattern file", arg)
	case looksLikeFileName(arg):
		return nil, fileError(arg, err)
	}
	p, err := decoder.Decode(strings.NewReader(arg))
	switch shown := text.Truncate(arg, 40); {
	case err == nil:
		return p, nil
	case errors.Is(err, format.ErrUnrecognized):
		return nil, fmt.Errorf("%q: no such file, nor is it a board, an RLE body, an apgcode or a name from 'life patterns'", shown)
	case !strings.ContainsAny(arg, "[{$!\n"):
		return nil, fmt.Errorf("%q: no such file, and as a pattern: %w", shown, err)
	default:
		return nil, fmt.Errorf("%q: %w", shown, err)
	}
}

// readBuiltIn gives the body a header, whose size centres the pattern on a grid.
func readBuiltIn(decoder format.Decoder, entry patterns.Entry) (*format.Pattern, error) {
	bare, err := format.Read(strings.NewReader(entry.RLE))
	if err != nil {
		return nil, err
	}
	decoder.From = ""
	box := bare.Universe.Bounds()
	rle := fmt.Sprintf("#N %s\nx = %v, y = %v\n%s", entry.Name, box.Width, box.Height, entry.RLE)
	return readNamed(decoder, entry.Name, strings.NewReader(rle))
}

func readFile(decoder format.Decoder, path string) (*format.Pattern, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer file.Close()
	return readNamed(decoder, path, file)
}

func readNamed(decoder format.Decoder, name string, r io.Reader) (*format.Pattern, error) {
	p, err := decoder.Decode(r)
	if err != nil {
		return nil, fileError(name, err)
	}
	return p, nil
}

// fileError names the file once, without the system call.
func fileError(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// looksLikeFileName reports whether arg has a directory or an extension. Such
// text is never tried as a pattern, for readers are lenient: "!old.cells" is a
// comment and "2o!.rle" a domino.
func looksLikeFileName(arg string) bool {
	if strings.ContainsAny(arg, "\n\r") || strings.Contains(arg, "[[") || strings.Contains(arg, " = ") {
		return false
	}
	extension := strings.TrimLeft(filepath.Ext(arg), ".")
	isCells := strings.Trim(extension, "bOoXAe$!*+0123456789") == ""
	return strings.ContainsAny(arg, `/\`) || !isCells && unicode.IsLetter(rune(extension[0]))
}
