// Package trial holds only tests. They put the whole product through what it
// meets on people's machines: untidy, damaged and oversized files, hostile
// names, full disks, and runs that are killed or that collide.
package trial
