package gateway

import (
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

// discordgo has these two settings only as global variables, so they are set once for the process.
func init() {
	discordgo.APIVersion = "10" // this changes only the gateway's version; package rest moves the REST calls
	discordgo.Logger = recordFatalClose
}

// fatalCloses holds the fatal close code that discordgo last logged for each gateway URL. It is global because
// discordgo's logger is, and the URL is the logger's only clue to which bot a line is about.
var fatalCloses = struct {
	sync.Mutex
	byURL map[string]int
}{byURL: map[string]int{}}

// recordFatalClose is discordgo's logger. It prints nothing, because discordgo's log can hold tokens.
//
// It looks for one warning, "error reading from gateway %s websocket, %s". Once Session.Open has returned, that
// warning is the only place where discordgo reveals a close code.
func recordFatalClose(_, _ int, _ string, args ...any) {
	if len(args) != 2 {
		return
	}
	address, _ := args[0].(string)
	err, _ := args[1].(error)
	code := closeCode(err)
	if fatalCloseCodes[code] == nil {
		return
	}
	gatewayURL, _, _ := strings.Cut(address, "?")
	fatalCloses.Lock()
	defer fatalCloses.Unlock()
	fatalCloses.byURL[gatewayURL] = code
}

// takeFatalClose returns and forgets the code that recordFatalClose noted for gatewayURL. It returns 0 if there is
// none.
func takeFatalClose(gatewayURL string) int {
	fatalCloses.Lock()
	defer fatalCloses.Unlock()
	code := fatalCloses.byURL[gatewayURL]
	delete(fatalCloses.byURL, gatewayURL)
	return code
}
