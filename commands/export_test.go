package commands

// These let a test read the lists of games and routes, and add to them.
var (
	AllGames    = &allGames
	OtherRoutes = &otherRoutes
)
