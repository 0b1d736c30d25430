package archive

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"

	"github.com/kotorkit/kotorkit/res"
)

// A Span is where one entry's content lies in a container.
type Span struct{ Offset, Length int }

// CheckNames fails for a name that the engine would cut, and for two entries
// of which it would see only one.
func CheckNames(entries []res.Entry) error {
	seen := make(map[res.ID]bool, len(entries))
	for _, entry := range entries {
		id := res.NewID(entry.Name, entry.Type)
		switch {
		case entry.Name == "" || len(entry.Name) > res.MaxNameLength || strings.ContainsRune(entry.Name, 0):
			return fmt.Errorf("%q cannot be stored: a name has 1 to %d characters", entry.ID, res.MaxNameLength)
		case seen[id]:
			return fmt.Errorf("%q would be stored twice", entry.ID)
		}
		seen[id] = true
	}
	return nil
}

// Write writes a container: a directory of directorySize bytes, then the content
// of each entry. Where w can seek, the directory is filled in last, so that no
// content has to be computed twice to learn its size.
func Write(w io.Writer, entries []res.Entry, directorySize int, directory func([]Span) []byte) error {
	if seeker, ok := w.(io.WriteSeeker); ok {
		// A pipe is a file too, and fails here.
		if start, err := seeker.Seek(int64(directorySize), io.SeekCurrent); err == nil {
			return writeDirectoryLast(seeker, start-int64(directorySize), entries, directorySize, directory)
		}
	}
	spans, err := layOut(entries, directorySize, func(i int) (int64, error) { return entries[i].Size() })
	if err != nil {
		return err
	}
	if _, err := w.Write(directory(spans)); err != nil {
		return err
	}
	written, err := writeContent(w, entries, directorySize)
	for i := range written {
		if written[i] != spans[i] {
			return fmt.Errorf("%s changed its size while it was being stored", entries[i].ID)
		}
	}
	return err
}

func writeDirectoryLast(w io.WriteSeeker, start int64, entries []res.Entry, directorySize int, directory func([]Span) []byte) error {
	spans, err := writeContent(w, entries, directorySize)
	if err != nil {
		return err
	}
	end, err := w.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	if _, err := w.Seek(start, io.SeekStart); err != nil {
		return err
	}
	if _, err := w.Write(directory(spans)); err != nil {
		return err
	}
	_, err = w.Seek(end, io.SeekStart)
	return err
}

// layOut puts the entries end to end from offset, asking size for each in order.
func layOut(entries []res.Entry, offset int, size func(i int) (int64, error)) ([]Span, error) {
	spans := make([]Span, len(entries))
	for i, entry := range entries {
		length, err := size(i)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.ID, err)
		}
		if int64(offset)+length > math.MaxInt32 {
			return nil, fmt.Errorf("%s would take the archive past the game's limit of 2 GB", entry.ID)
		}
		spans[i] = Span{offset, int(length)}
		offset += int(length)
	}
	return spans, nil
}

// writeContent streams the entries in order.
func writeContent(w io.Writer, entries []res.Entry, offset int) ([]Span, error) {
	// Few large writes cost the system half as much as one for each entry. The
	// struct hides w's ReadFrom, by which files would pass the buffer.
	buffered := bufio.NewWriterSize(struct{ io.Writer }{w}, 256<<10)
	spans, err := writeEntries(buffered, entries, offset)
	return spans, cmp.Or(err, buffered.Flush())
}

// writeEntries has the next few entries that have to be computed made on other
// cores meanwhile.
func writeEntries(w io.Writer, entries []res.Entry, offset int) ([]Span, error) {
	ahead := make([]chan computed, len(entries))
	next, running, window := 0, 0, 2*runtime.GOMAXPROCS(0)
	defer func() {
		for _, result := range ahead {
			if result != nil {
				<-result
			}
		}
	}()
	return layOut(entries, offset, func(i int) (int64, error) {
		for ; next < len(entries) && running < window; next++ {
			if data, ok := entries[next].Data.(res.Computed); ok {
				ahead[next] = compute(data)
				running++
			}
		}
		if ahead[i] == nil {
			return entries[i].WriteTo(w)
		}
		result := <-ahead[i]
		ahead[i] = nil
		running--
		if result.err != nil {
			return 0, result.err
		}
		return res.Memory(result.content).WriteTo(w)
	})
}

type computed struct {
	content []byte
	err     error
}

func compute(data res.Computed) chan computed {
	result := make(chan computed, 1)
	go func() {
		content, err := data()
		result <- computed{content, err}
	}()
	return result
}
