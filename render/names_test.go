package render

import "testing"

func TestANameStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"Ana María":                            "Ana María",
		"민수 👨\u200d👩":                          "민수 👨\u200d👩",
		"**big**_x_||y||`":                     "\\*\\*big\\*\\*\\_x\\_\\|\\|y\\|\\|\\`",
		"[a](https://b.c)":                     `\[a\]\(https\:\/\/b\.c\)`,
		"discord.gg/x":                         `discord\.gg\/x`,
		"@everyone <@1>":                       "\\@\u2060everyone \\<\\@\u20601\\>",
		"a\n# b\\":                             `a \# b\\`,
		"שלום":                                 "\u2068שלום\u2069",
		"\u202eana\u2069":                      "ana",
		"\u2069مرحبا\u2067":                    "\u2068مرحبا\u2069",
		"\u2800":                               "",
		"\ufe0f":                               "",
		"\U0001D159":                           "",
		"\u3164 \u200b":                        "",
		"abcdefghijklmnopqrstuvwxyz0123456789": "abcdefghijklmnopqrstuvwxyz012345",
	} {
		if got := PlainText(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
