package commands

// AllGames lets a test read the list of games, and add to it.
var AllGames = &allGames
