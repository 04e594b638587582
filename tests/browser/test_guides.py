import json
import re

from playwright.sync_api import expect

from app.guides import load_guides
from grader.charts import Lines, Series

# Narrows the statement step by step, and gives each formula whose full stop or comma lands on a later line.
STRANDED_PUNCTUATION = """() => {
  const prose = document.querySelector("#statement .prose");
  const stranded = new Set();
  for (let width = 200; width < 420; width += 2) {
    prose.style.width = `${width}px`;
    for (const formula of prose.querySelectorAll(".math.inline")) {
      if (!/^[.,]/.test(formula.nextSibling?.data)) continue;
      const sign = new Range();
      sign.setStart(formula.nextSibling, 0);
      sign.setEnd(formula.nextSibling, 1);
      const end = formula.querySelector(".katex-html").lastChild.getBoundingClientRect();
      if (sign.getBoundingClientRect().left < end.right - 2) stranded.add(formula.textContent);
    }
  }
  return [...stranded];
}"""


def write_guide(folder, text):
    series = [Series(label="loss", values=[2, 1])]
    chart = Lines(title="Descent", description="It falls.", x_label="x", y_label="y", series=series)
    folder.mkdir(parents=True)
    (folder / "guide.toml").write_text(f'title = "{folder.name.title()}"\nsummary = "Side by side."')
    (folder / "guide.md").write_text(text)
    (folder / "charts.json").write_text(json.dumps([chart.model_dump()]))


def test_a_guide_is_listed_and_drawn_while_a_broken_one_is_left_out(
    start_server, tmp_path, context, allowed_errors, drawn_charts, serious_findings
):
    allowed_errors.append("404")
    write_guide(tmp_path / "own" / "tour", "Before $\\vec x$.\r\n{{chart 0}}\r\nSee [this](/exercises/gone).")
    write_guide(tmp_path / "own" / "faulty", "{{chart 1}}")
    site = start_server(env={"PAPERKATA_EXERCISES_DIR": str(tmp_path / "own")}, ready=False)
    page = context.new_page()
    page.goto(site.url)
    page.get_by_role("link", name="Tour").click()
    expect(page.locator(".prose > *")).to_contain_text(["Before", "Descent", "See this."])
    expect(page.locator(".katex")).to_be_visible()
    expect(page.locator(".prose a")).to_have_count(0)
    assert drawn_charts(page) == ["It falls."]
    assert serious_findings(page) == []

    page.goto(f"{site.url}/guides/faulty")
    expect(page.get_by_role("heading")).to_have_text("There is no guide of that name.")
    assert "charts.json has no chart 1" in site.log


def test_punctuation_stays_on_the_line_of_its_formula(visit):
    page = visit("cross-entropy").page
    expect(page.locator("#statement .math:not(.typeset)")).to_have_count(0)
    assert page.evaluate(STRANDED_PUNCTUATION) == []


def test_every_example_in_the_primer_runs(guest):
    primer = "".join(load_guides()["pytorch-primer"].parts)
    examples = re.findall(r"```python\n(.*?)```", primer, re.DOTALL)
    run = guest.post("/api/exercises/bpr/runs", json={"code": "\n".join(examples), "mode": "script"}).json()
    assert (run["status"], run["error"]) == ("finished", None)
    assert "tensor([ 3., 12.])" in run["output"]
