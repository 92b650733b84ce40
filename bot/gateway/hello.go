package gateway

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"recess/bot/rest"
)

// opHello is the opcode of the first message on every connection.
const opHello = 10

// AwaitHello connects as a shard would, waits for the gateway's greeting, and hangs up. It does not
// identify, so it spends none of the day's sessions, and a bot that is running notices nothing.
func AwaitHello(ctx context.Context, client *rest.Client, dial rest.DialFunc) error {
	info, err := FetchInfo(ctx, client)
	if err != nil {
		return err
	}
	sock := newSocket()
	defer sock.cut(errClosed)
	cancelCut := context.AfterFunc(ctx, func() { sock.cut(ctx.Err()) })
	defer cancelCut()

	err = readHello(sock.dialer(dial), info.URL)
	switch {
	case err == nil:
		return nil
	case errors.Is(context.Cause(sock.ctx), errSilent):
		return errSilent
	}
	return errors.New(client.Redact(rest.WithoutURL(err).Error()))
}

func readHello(dialer *websocket.Dialer, gatewayURL string) error {
	address := gatewayURL + "?v=" + discordgo.APIVersion + "&encoding=json"
	conn, response, err := dialer.Dial(address, nil) //nolint:bodyclose // the websocket package closes it
	if errors.Is(err, websocket.ErrBadHandshake) {
		return errors.New("the answer was " + strings.TrimSpace(response.Status) + ", and not a WebSocket")
	}
	if err != nil {
		return err
	}
	var first struct {
		Op int `json:"op"`
	}
	if err := conn.ReadJSON(&first); err != nil {
		return err
	}
	if first.Op != opHello {
		return errors.New("the first message was not a Hello")
	}
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = conn.WriteControl(websocket.CloseMessage, goodbye, time.Time{}) // the check has passed either way
	return nil
}
