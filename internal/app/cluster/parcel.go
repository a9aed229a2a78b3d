package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/klauspost/compress/gzip"
	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"github.com/life/life/census"
)

const (
	// The most bytes that a parcel holds itself: smallInline where a history has
	// hundreds of parcels, and largeInline where it has at most a batch of them.
	smallInline = 2 << 10
	largeInline = 96 << 10

	// pageBytes is below the size at which Temporal warns of a big payload.
	pageBytes = 240 << 10
	// transfers is how many pages or histories are moved at once.
	transfers = 8
)

// A parcel is a tally in a form that always fits a payload. The tally is saved
// and compressed, and then either held inline or cut into pages.
type parcel struct {
	// Name is unique to the step that made the parcel, and begins the IDs of its pages.
	Name   string `json:"name"`
	Inline []byte `json:"inline,omitempty"`
	// Pages holds the digest of each page.
	Pages []string `json:"pages,omitempty"`
}

func (p parcel) pageID(i int) string { return fmt.Sprintf("%s/page/%d-%s", p.Name, i, p.Pages[i]) }

// A depot packs and opens parcels.
type depot struct {
	client client.Client
	queue  string
}

// pack makes a parcel. Doing so again under the same name finds the same pages.
func (d depot) pack(ctx context.Context, name string, tally *census.Result, inline int) (parcel, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if _, err := tally.WriteTo(zipper); err != nil {
		return parcel{}, err
	}
	if err := zipper.Close(); err != nil {
		return parcel{}, err
	}
	if packed.Len() <= inline {
		return parcel{Name: name, Inline: packed.Bytes()}, nil
	}

	p := parcel{Name: name}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for data := range slices.Chunk(packed.Bytes(), pageBytes) {
		digest := sha256.Sum256(data)
		p.Pages = append(p.Pages, fmt.Sprintf("%x", digest[:8]))
		id := p.pageID(len(p.Pages) - 1)
		group.Go(func() error { return d.writePage(ctx, id, data) })
	}
	return p, group.Wait()
}

// A damage is an error in the tallies themselves, which no retry will mend.
type damage struct{ error }

// sum opens parcels and adds them up.
func (d depot) sum(ctx context.Context, parcels []parcel) (*census.Result, error) {
	sum := new(census.Result)
	for _, p := range parcels {
		packed, err := d.fetch(ctx, p)
		if err != nil {
			return nil, err
		}
		if err := addPacked(sum, packed); err != nil {
			return nil, damage{fmt.Errorf("the tally of %s: %w", p.Name, err)}
		}
	}
	return sum, nil
}

func (d depot) fetch(ctx context.Context, p parcel) ([]byte, error) {
	if len(p.Pages) == 0 {
		return p.Inline, nil
	}
	pages := make([][]byte, len(p.Pages))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i := range pages {
		group.Go(func() (err error) {
			pages[i], err = d.readPage(ctx, p.pageID(i))
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(pages...), err
}

func addPacked(sum *census.Result, packed []byte) error {
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	part, err := census.Read(text)
	if err != nil {
		return err
	}
	return sum.Merge(part)
}
