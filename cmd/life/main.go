// Life runs, converts, identifies and draws patterns of Conway's Game of Life
// and its relatives. See 'life --help'.
package main

import (
	"os"

	"github.com/life/life/internal/app/cli"
)

func main() {
	os.Exit(cli.Main())
}
