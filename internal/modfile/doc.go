// Package modfile keeps a modder's work safe between a map's project folder and
// the .mod files that are built from it.
//
// The [Project] is the one source: every module is what the map generates, with
// the project's edits applied. An [Edit] is a file of the folder, or a change to
// the IFO, the ARE or the GIT. Each written module has a record of its content
// and of those edits. Before a build, each copy of the module is compared with
// its own record, and what other tools have changed in it is merged into the
// project, three ways and one edit at a time. A [Job] does that, and then writes
// and installs the new module.
package modfile
