package floor

// ShutIn reports whether a person at spot could reach neither the room's main
// floor nor a link: the spot is on an island, or behind a gap that is too narrow.
func (f *Floor) ShutIn(spot Spot) bool {
	p := f.probe()
	defer p.done()
	g := p.regions(&f.rooms[spot.Row], Radius)
	main, _ := g.main()
	region := g.of(spot)
	return region != main && !g.list[region].linked
}
