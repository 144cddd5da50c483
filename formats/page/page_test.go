package page

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/lib/doc"
)

func TestNoTextCanEndTheData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, err := Append(nil, ft.Document(t))
		if err != nil || strings.Contains(string(line), "<") || strings.Count(string(line), "\n") != 1 {
			t.Fatalf("got %s and %v", line, err)
		}
	})
}

// reader uses the page as a person would, and writes down what it shows.
const reader = `<iframe src="page.html" width="900" height="700"></iframe><pre></pre><script>
onload = async () => {
  const page = frames[0].document, one = s => page.querySelector(s), all = s => [...page.querySelectorAll(s)];
  const say = (...words) => document.querySelector('pre').append(words.join(' ') + '\n');
  const texts = s => all(s).map(n => n.textContent).join('|');
  const type = (s, value) => { one(s).value = value; one(s).dispatchEvent(new Event('input')); return new Promise(done => setTimeout(done, 300)); };
  const drawn = all('article').length;
  say(texts('#count'), '; cut:', !one('#cut').hidden, '; few drawn:', drawn > 1 && drawn < 100);
  frames[0].scrollTo(0, 1e6);
  frames[0].dispatchEvent(new Event('scroll'));
  say('more on scrolling:', all('article').length > drawn);
  await type('#search', 'JUDGED');
  say(texts('#count'), ';', texts('.box text'), ';', texts('.arc text'));
  say(texts('li'));
  say('markup:', all('main img').length, texts('h2'));
  all('#verdicts button').find(b => b.textContent.includes('miss')).click();
  say(texts('#count'), texts('.verdict'));
  one('#verdicts [aria-pressed=true]').click();
  await type('#search', '');
  await type('#score', 0.5);
  say(texts('#count'));
  all('#types button').find(b => b.textContent.includes('Binding')).click();
  say(texts('#count'));
};
</script>`

const shown = `10,003 events in 5,001 documents ; cut: false ; few drawn: true
more on scrolling: true
3 events in 1 of 5,001 documents ; Protein|✓ Binding|Protein|✗ NOT Loss|○ Loss|Protein ; Theme|Theme|Theme|Theme
✓ hitBinding Theme: A, Theme: B|✗ false alarmnot Loss Theme: B — argument wrong|○ missLoss Theme: C — argument wrong
markup: 0 judged <img src=x></script>
1 event in 1 of 5,001 documents ○ miss
5,003 events in 5,001 documents
1 event in 1 of 5,001 documents
`

func samplePage(t *testing.T) []byte {
	const text, binding = "𝛼𝛽 A binds B </script><img> loses C", "e1 Binding binds Theme=A Theme=B"
	answer, annotated := ft.Annotate(t, text, binding, "e2 Loss loses Theme=B Negation"), ft.Annotate(t, text, binding, "e2 Loss loses Theme=C")
	answer.ID = "judged <img src=x></script>"
	annotated.ID, annotated.Gold, annotated.Events = answer.ID, &doc.Gold{Events: annotated.Events}, nil
	gold, err := NewGold([]*doc.Document{annotated})
	if err != nil {
		t.Fatal(err)
	}
	page, err := gold.Append([]byte(Header()), answer)
	d := ft.Annotate(t, "A raises the level of B", "e1 Gene_expression level Theme=B", "e2 Positive_regulation raises Cause=A Theme=e1")
	d.Events[0].Score, d.Events[1].Score = 0.9, 0.4
	for i := 0; i < 5000 && err == nil; i++ {
		d.ID = fmt.Sprint(i)
		page, err = Append(page, d)
	}
	if err != nil {
		t.Fatal(err)
	}
	return append(page, Footer...)
}

func TestInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	dir := t.TempDir()
	for name, content := range map[string][]byte{"page.html": samplePage(t), "reader.html": []byte(reader)} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--allow-file-access-from-files", "--virtual-time-budget=5000",
		"--dump-dom", "file://" + filepath.Join(dir, "reader.html"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, args...).Output()
	report := regexp.MustCompile(`(?s)<pre>(.*?)</pre>`).FindSubmatch(dom)
	if err != nil || report == nil {
		t.Fatalf("%v: %s", err, dom)
	}
	ft.Equal(t, "the page", html.UnescapeString(string(report[1])), shown)
}
