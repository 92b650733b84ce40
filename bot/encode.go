package bot

import "github.com/bwmarrin/discordgo"

// A wireResponse is a first response as it is sent. discordgo's own types encode each
// row and button apart and then scan it again, which costs more than drawing the board.
type wireResponse struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *wireMessage                      `json:"data,omitempty"`
}

type wireMessage struct {
	*Message
	Components []any `json:"components"`
}

type wireRow struct {
	Type       discordgo.ComponentType `json:"type"`
	Components []any                   `json:"components"`
}

// A bareButton has a button's fields without its MarshalJSON.
type bareButton discordgo.Button

type wireButton struct {
	Type discordgo.ComponentType `json:"type"`
	bareButton
}

func (r response) wire() *wireResponse {
	if r.Data == nil {
		return &wireResponse{Type: r.Type}
	}
	return &wireResponse{r.Type, &wireMessage{r.Data, wireComponents(r.Data.Components)}}
}

// wireComponents leaves all but rows and styled buttons to discordgo.
func wireComponents(components []discordgo.MessageComponent) []any {
	if components == nil {
		return nil
	}
	wired := make([]any, len(components))
	for i, component := range components {
		wired[i] = component
		if row, ok := component.(discordgo.ActionsRow); ok {
			wired[i] = wireRow{row.Type(), wireComponents(row.Components)}
		} else if button, ok := component.(discordgo.Button); ok && button.Style != 0 {
			wired[i] = wireButton{button.Type(), bareButton(button)}
		}
	}
	return wired
}
