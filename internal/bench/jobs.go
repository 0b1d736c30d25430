package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A job is one row of the tables.
type job struct {
	name    string
	input   string
	prepare input
	// seeds, if set, is how many runs its command has, each from another seed.
	seeds int
	// extra is set for a job that only -all runs.
	extra bool

	// Its goals, beside the one for all jobs that write much. Zero is none.
	peerGoal    float64 // times faster; PyKotor runs only where this is set
	wallGoal    time.Duration
	slowestGoal time.Duration
	peakGoal    int64
	// smaller is the input of the job that has a tenth of this one's rooms.
	smaller string
}

func (j job) String() string { return j.name + " " + j.input }

// newJob makes a job from its name, which reads like its command line.
func newJob(name, inputName string, in input) job {
	words := strings.Fields(name)
	return job{name: name, input: inputName, prepare: in.with(func(t *task) {
		t.Verb, t.Again, t.Compress = words[0], slices.Contains(words, "again"), slices.Contains(words, "--compress")
		if t.Verb == "export" {
			t.Format = strings.TrimPrefix(words[1], ".")
		}
	})}
}

// The jobs that any map can have, beside a plain build.
var mapJobs = []string{"build again", "build --compress", "check", "export .glb", "export .png", "export .zip", "export .zip --compress", "edit"}

var jobNames = append([]string{"which", "kits", "extract", "extract --all", "import", "generate", "generate --furnish", "room", "cut", "add", "bake", "fix --dry-run", "build"}, mapJobs...)

// jobs returns all jobs, with those of one name together.
func (b *bench) jobs(ctx context.Context) []job {
	var jobs []job
	if corpus := os.Getenv("KOTORKIT_CORPUS"); corpus != "" && !b.quick {
		jobs = b.corpusJobs(ctx, corpus)
	}
	if b.all || jobs == nil {
		jobs = append(jobs, b.generatedJobs(ctx)...)
	}
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return j.extra && !b.all })
	slices.SortStableFunc(jobs, func(a, b job) int { return slices.Index(jobNames, a.name) - slices.Index(jobNames, b.name) })
	return jobs
}

func (b *bench) corpusJobs(ctx context.Context, corpus string) []job {
	game := given(task{Game: filepath.Join(corpus, "k1")})
	kits := game.with(func(t *task) { t.Kits = filepath.Join(corpus, "kits") })
	jobs := []job{
		newJob("import", "danm13", game.on("danm13")),
		newJob("check", "danm13", game.on("danm13")),
		newJob("add", "a room's MDL", firstModel(kits, "sithbase")),
		newJob("bake", "small (3 rooms)", kits.on(filepath.Join(b.shared, "maps", "small.indoor"))),
		populateJob(kits, "sithbase", "tar_m09aa/tar09_sith092", 30),
	}
	jobs = append(jobs, extra(newJob("which", "corpus", game.on("genericdoors.2da")), newJob("kits", "5 published", kits))...)
	for _, module := range []string{"tar_m10aa", "end_m01aa", "tar_m09aa", "danm13"} {
		j := newJob("extract", module, game.on(module))
		j.peerGoal = extractGoal
		jobs = append(jobs, j)
	}
	for _, name := range []string{"medium (20 rooms)", "large (100 rooms)", "huge (250 rooms)"} {
		size := strings.Fields(name)[0]
		in := kits.on(filepath.Join(b.shared, "maps", size+".indoor"))
		j := newJob("build", name, in)
		j.peerGoal = buildGoal
		if jobs = append(jobs, j); size == "large" {
			continue
		}
		for _, j := range slices.Concat(jobsOn(name, in), b.featureJobs(ctx, name, in)) {
			j.extra = strings.Contains(j.name, "--compress") || (size == "huge") != (j.name == "build again" || j.name == "edit")
			jobs = append(jobs, j)
		}
	}
	published := []string{"endarspire", "blackvulkar", "sithbase", "enclavesurface"}
	for i, id := range published {
		j := generateJob(id, kits, []string{id}, 40, 3)
		j.seeds, j.wallGoal, j.slowestGoal = min(100, 8*b.runs), 200*time.Millisecond, 2*time.Second
		j.extra = i > 0
		jobs = append(jobs, j)
	}
	j := generateJob("4 published kits", kits, published, 1000, 0)
	j.wallGoal = 2 * time.Second
	return slices.Concat(jobs, []job{j}, b.growthJobs(ctx, "published", kits, published, 250))
}

func (b *bench) generatedJobs(ctx context.Context) []job {
	const module = "big001"
	game := b.generatedGame(ctx)
	kits := b.withAllKits(ctx, game)
	which, all := newJob("which", "retail size", game.on("genericdoors.2da")), newJob("extract --all", "retail size", game)
	which.wallGoal, all.peakGoal = 100*time.Millisecond, memoryGoal
	jobs := []job{which, all, newJob("kits", "retail size", kits)}
	for _, name := range []string{"extract", "import", "check"} {
		jobs = append(jobs, newJob(name, module+", retail size", game.on(module)))
	}
	ids, rooms := []string{"outpost"}, 250
	if b.quick {
		rooms = 3
	}
	few := b.generatedMap(ctx, kits, ids, rooms)
	jobs = append(jobs, generateJob("outpost", kits, ids, rooms, 0), populateJob(kits, "outpost", "relay/rly_sentry", max(8, rooms)),
		newJob("add", "a demo room's MDL", firstModel(kits, "outpost")),
		newJob("bake", roomsOf(2, "demo"), b.generatedMap(ctx, kits, ids, 2).with(func(t *task) { t.Args = []string{"--quality", "draft"} })))
	jobs = append(jobs, b.featureJobs(ctx, roomsOf(rooms, "demo"), few)...)
	jobs = append(jobs, slices.DeleteFunc(jobsOn(roomsOf(rooms, "demo"), few), func(j job) bool { return j.name == "check" })...)
	return append(jobs, b.growthJobs(ctx, "demo", kits, ids, rooms)...)
}

func jobsOn(name string, in input) []job {
	var jobs []job
	for _, jobName := range mapJobs {
		jobs = append(jobs, newJob(jobName, name, in))
	}
	return jobs
}

func generateJob(name string, kits input, ids []string, rooms, loops int) job {
	return newJob("generate", fmt.Sprintf("%s, %d rooms, %d loops", name, rooms, loops),
		kits.with(func(t *task) { t.KitIDs, t.Rooms, t.Loops = ids, rooms, loops }))
}

// populateJob generates a dungeon: a map with furniture, enemies and a lock.
func populateJob(kits input, id, enemy string, rooms int) job {
	return newJob("generate --furnish", fmt.Sprintf("%s, %d rooms", id, rooms), kits.with(func(t *task) {
		t.KitIDs, t.Rooms, t.Args = []string{id}, rooms, []string{"--furnish", "--enemies", enemy, "--locks", "1"}
	}))
}

func extra(jobs ...job) []job {
	for i := range jobs {
		jobs[i].extra = true
	}
	return jobs
}

// growthJobs build and check a generated map, and one of ten times the rooms.
func (b *bench) growthJobs(ctx context.Context, origin string, kits input, ids []string, rooms int) []job {
	var jobs []job
	for _, name := range []string{"build", "check"} {
		small := newJob(name, roomsOf(rooms, origin), b.generatedMap(ctx, kits, ids, rooms))
		large := newJob(name, roomsOf(10*rooms, origin), b.generatedMap(ctx, kits, ids, 10*rooms))
		large.smaller, large.peakGoal = small.input, memoryGoal
		small.extra = name == "check" && origin != "demo"
		large.extra = small.extra
		jobs = append(jobs, small, large)
	}
	return jobs
}

func roomsOf(count int, origin string) string { return fmt.Sprintf("%d %s rooms", count, origin) }
