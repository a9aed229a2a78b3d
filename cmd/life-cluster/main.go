// Life-cluster spreads a census of soups over many machines, through a Temporal
// server. See 'life-cluster --help'.
package main

import (
	"os"

	"github.com/life/life/internal/app/cluster"
)

func main() {
	os.Exit(cluster.Main())
}
