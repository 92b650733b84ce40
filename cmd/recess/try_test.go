package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/prometheus/client_golang/prometheus"

	"recess/bot"
	"recess/internal/fakediscord"
	"recess/internal/playground"
	. "recess/internal/tabletest"
)

var pageLogged = regexp.MustCompile(`Play Recess at (\S+)`)

// try starts `recess try`, and returns its page's address.
func (tb *host) try() (*process, string) {
	tb.T.Helper()
	tb.Settings["TMPDIR"] = tb.Dir // where its database goes, which a kill would leave behind
	p := tb.launch("try", "--addr", "127.0.0.1:0")
	tb.Eventually("the address is printed", func() bool { return pageLogged.MatchString(tb.Log.String()) })
	return p, pageLogged.FindStringSubmatch(tb.Log.String())[1]
}

func TestTryKeepsToItself(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=", "DATABASE_URL=")
	tb.write(".env", []byte("DISCORD_TOKEN=real\nDATABASE_URL=real.db\nINTERACTIONS_ADDR=nonsense\n"))
	preview, page := tb.try()
	tb.exits(tb.launch("try", "--addr", strings.TrimPrefix(page, "http://")), 1, "--addr", "in use")

	post := func(header, value string) int {
		req, err := http.NewRequest(http.MethodPost, page+"/api/command", strings.NewReader(`{"player":"ana","text":"/help"}`))
		if err != nil {
			t.Fatal(err)
		}
		req.Header.Set("Content-Type", "application/json")
		if req.Header.Set(header, value); header == "Host" {
			req.Host = value
		}
		status, _ := tb.fetch(req)
		return status
	}
	Want(tb.Table, "from the page", post("Origin", page), http.StatusOK)
	Want(tb.Table, "from another site", post("Origin", "https://other.example"), http.StatusForbidden)
	Want(tb.Table, "from another site's form", post("Content-Type", "text/plain"), http.StatusUnsupportedMediaType)
	Want(tb.Table, "under another site's name", post("Host", "other.example"), http.StatusForbidden)

	if err := preview.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	tb.exits(preview, 0, "not Discord")
	left, _ := filepath.Glob(filepath.Join(tb.Dir, "*"))
	Want(tb.Table, "files left", fmt.Sprint(left), fmt.Sprint([]string{filepath.Join(tb.Dir, ".env")}))
	Want(tb.Table, "calls to DISCORD_API_URL", tb.Calls.Load(), 0)
}

// A tab is the page in a real browser, at a phone's width.
type tab struct {
	*host
	ctx context.Context
}

func (tb *host) browser() context.Context {
	tb.T.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if at < 0 {
		tb.T.Skip("put chromium on PATH to run this")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[at]),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	tb.T.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.T.Cleanup(cancel)
	return ctx
}

func (tb *host) open(browser context.Context, url string) tab {
	tb.T.Helper()
	ctx, cancel := chromedp.NewContext(browser)
	tb.T.Cleanup(cancel)
	p := tab{tb, ctx}
	p.do(chromedp.EmulateViewport(360, 720), chromedp.Navigate(url))
	p.await(`document.body.dataset.reader`)
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.T.Fatal(err)
	}
}

func (p tab) eval(expression string) string {
	p.T.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](`String(`+expression+`)`))
	if err != nil {
		p.T.Fatal(err)
	}
	return value
}

func (p tab) await(condition string) {
	p.T.Helper()
	p.Eventually(condition, func() bool { return p.eval(`Boolean(`+condition+`)`) == "true" })
}

func (p tab) sees(text string) {
	p.T.Helper()
	p.await(`document.body.innerText.includes(` + strconv.Quote(text) + `)`)
}

func (p tab) keys(keys string) {
	p.T.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p tab) send(command string) {
	p.T.Helper()
	p.eval(`document.getElementById("command").focus()`)
	p.keys(command + kb.Enter)
}

// press focuses the last enabled button that starts with label, and presses Enter.
func (p tab) press(label string) {
	p.T.Helper()
	time.Sleep(550 * time.Millisecond) // or the bot would take it for a double tap
	p.await(`(b => (b?.focus(), b))([...document.querySelectorAll("main :is(button:enabled, summary)")]
		.findLast(b => b.innerText.startsWith(` + strconv.Quote(label) + `)))`)
	p.keys(kb.Enter)
}

func (p tab) fill(label, value string) {
	p.T.Helper()
	p.press(label)
	p.await(`document.activeElement.closest("dialog")`)
	p.keys(value + kb.Enter)
}

func (p tab) become(name string) {
	p.T.Helper()
	p.eval(`document.querySelector("input[value=` + name + `]").click()`)
	p.await(`document.body.dataset.reader == "` + name + `"`)
}

func TestBothGamesInARealBrowser(t *testing.T) {
	tb := emptyHost(t, fakediscord.Options{})
	browser := tb.browser()
	_, page := tb.try()
	ana := tb.open(browser, page)
	ben := tb.open(ana.ctx, page+"/?player=ben&language=ko")
	ana.sees("not Discord")

	ana.press("/tictactoe @ben")
	ben.press("5")
	ben.sees("아직 내 차례가 아니에요")
	for i, cell := range []string{"1", "4", "2", "5", "3"} {
		mover := []tab{ana, ben}[i%2]
		mover.sees("@" + []string{"ana", "ben"}[i%2] + " to move")
		mover.press(cell)
	}
	ben.sees("🏆 @ana wins with the top row.")
	Want(tb.Table, "ana sees ben's private reply", strings.Contains(ana.eval(`document.body.innerText`), "차례"), false)
	ana.press("Replay")
	ana.press("Move 2")
	ana.press("The empty board")
	ana.sees("(0/5)")

	ana.send("/<img src=x onerror=alert(1)>")
	ana.sees("there is no command /<img")
	Want(tb.Table, "images", ana.eval(`document.images.length`), "0")
	ana.eval(`document.getElementById("command").value = ""`)

	ana.become("cho")
	ana.send("/base" + kb.Tab + "g" + kb.Tab + "172")
	guesses := append([]string{"172"}, Outs(11)...)
	for i := 0; ; i++ {
		ana.sees(fmt.Sprintf("%-2d %s", i+1, guesses[i]))
		if strings.Contains(ana.eval(`document.body.innerText`), "The secret was") {
			break
		}
		ana.fill("Guess", guesses[i+1])
	}
	ben.sees("The secret was")
	Want(tb.Table, "it fits a phone", ana.eval(`document.documentElement.scrollWidth <= innerWidth`), "true")
}

func TestThePreviewKeepsUpWithAVisitor(t *testing.T) {
	tb := emptyHost(t, fakediscord.Options{})
	browser := tb.browser()
	_, page := tb.try()
	tb.logs("--addr")
	ben := tb.open(browser, page+"/?player=ben&language=ko")
	for range 6 {
		tb.open(ben.ctx, page+"/?place=dm") // a browser has six connections to a host, for all its tabs
	}

	ben.send("안녕")
	ben.sees("명령어만 쓸 수 있어요")
	ben.press("/틱택토 @ana")
	ben.sees("@ben 님(X) 차례")

	ana := tb.open(ben.ctx, page+"/?place=dm")
	ana.sees("A DM of three friends")
	ana.send("/tic")
	ana.keys("@b" + kb.Enter + kb.Enter)
	ana.sees("O @ben")
	ana.press("1")
	ana.sees("@ben to move")
	ana.become("ben")
	ana.press("2")
	ana.press("History")
	ana.press("Pick a position")
	ana.keys(kb.ArrowDown + kb.ArrowDown)
	ana.await(`document.activeElement.innerText.startsWith("Move 1")`)
	ana.keys(kb.Escape)
	ana.await(`document.activeElement.matches("details:not([open]) > summary")`)

	const boardInView = `(r => r.top >= 0 && r.bottom <= innerHeight)(document.querySelector("article").getBoundingClientRect())`
	for _, shown := range []string{"1", "2", "3"} {
		ana.send("/help")
		ana.await(`document.querySelectorAll("article.private").length == ` + shown)
	}
	ana.await(`!` + boardInView)
	ana.eval(`document.querySelector("main").scrollTo(0, 0)`)
	ana.become("ana")
	ana.become("ben")
	Want(tb.Table, "the board is in view", ana.eval(boardInView), "true")

	ana.send("/games")
	ana.press("Bring here")
	ana.sees("The game goes on below")
	ana.send("/baseball")
	ana.await(`document.body.innerText.includes("Find the secret number together")`)
	time.Sleep(550 * time.Millisecond) // as press does
	ana.eval(`[0, 1].forEach(() => [...document.querySelectorAll("main button")].findLast(b => b.innerText == "Guess").click())`)
	ana.await(`document.activeElement.matches("dialog input")`)
}

// Recess itself sends no embeds, so this takes a bot that the page has never met.
func TestThePageShowsAnotherBotsCommandAndEmbed(t *testing.T) {
	tb := emptyHost(t, fakediscord.Options{})
	browser := tb.browser()
	forecast := &bot.Message{Embeds: []*discordgo.MessageEmbed{{
		Author: &discordgo.MessageEmbedAuthor{Name: "Seoul"}, Title: "<b>Today</b>", Description: "**Snow**", Color: 0x0000ff,
		Fields: []*discordgo.MessageEmbedField{{Name: "Wind", Value: "Calm", Inline: true}},
		Footer: &discordgo.MessageEmbedFooter{Text: "At noon"},
	}}}
	handler := &bot.Handler{
		IsMove:   func(*bot.Interaction) bool { return false },
		Commands: []bot.Command{{Definition: discordgo.ApplicationCommand{Name: "weather", Description: "The forecast"}}},
		Answer:   func(context.Context, *bot.Interaction) (bot.Reply, error) { return bot.Reply{Message: forecast}, nil },
	}
	b, err := bot.Connect(t.Context(), bot.Options{
		Token: fakediscord.Token, APIURL: tb.URL, Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(),
	})
	if err == nil {
		err = b.Register(t.Context(), handler.Commands, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = b.ListenGateway(t.Context(), handler) }()
	tb.Eventually("the bot is ready", tb.Connected)
	page := httptest.NewServer(playground.New(tb.Server, "", languages()))
	t.Cleanup(page.Close)

	ana := tb.open(browser, page.URL)
	ana.send("/wea" + kb.Tab)
	const embed = `document.querySelector(".embed")`
	ana.await(embed)
	Want(tb.Table, "its text", strings.Join(strings.Fields(ana.eval(embed+`.innerText`)), " "), "Seoul <b>Today</b> Snow Wind Calm At noon")
	Want(tb.Table, "its colour", ana.eval(`getComputedStyle(`+embed+`).borderLeftColor`), "rgb(0, 0, 255)")
}

func TestThePreviewOnAPhoneAndInOtherLanguages(t *testing.T) {
	tb := emptyHost(t, fakediscord.Options{})
	browser := tb.browser()
	_, page := tb.try()
	p := tb.open(browser, page+"/?player=ben")
	const underThumb = `(r => document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2))
		(document.querySelector("input[value=ana] + span").getBoundingClientRect())`
	p.eval(underThumb + `.click()`)
	p.await(`document.body.dataset.reader == "ana"`)

	p.send("@cho")
	p.keys(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	p.sees("ana used Challenge to tic-tac-toe")
	p.sees("O @cho")

	p.eval(`location.hash = "#message-1"`)
	p.become("cho")
	p.eval(`history.back()`)
	p.await(`location.hash == "" && location.search.includes("player=cho")`)
	p.become("ana")

	p.send("/settings")
	p.fill("Time zone", "America/New_York")
	p.sees("America/New_York")

	for asked, shown := range map[string]string{"zh-HK": "zh-TW normal", "nb-NO": "no normal", "ja": "ja normal", "ko": "ko keep-all"} {
		const look = `document.documentElement.lang + " " + getComputedStyle(document.body).wordBreak`
		Want(tb.Table, "the page in "+asked, tb.open(p.ctx, page+"/?language="+asked).eval(look), shown)
	}
}
