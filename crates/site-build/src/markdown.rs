//! Turns a lesson's Markdown into HTML. `docs/lessons.md` lists what it adds to Markdown.

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::{DisplayMode, RenderConfig};

const INKS: [&str; 9] = ["spring", "mass", "force", "net", "mallet", "wave", "other-wave", "loss", "target"];

/// `glossary` is the HTML that terms lead to. `quote_attributes` are those of the element that a block quote becomes.
pub fn html(markdown: &str, glossary: &str, quote_attributes: &str) -> Result<String> {
    let mut closing_tag = None;
    let mut is_in_quote = false;
    let convert = |event| {
        Ok(match event {
            Event::InlineMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Inline)?.into()),
            Event::DisplayMath(latex) if latex.contains('@') => {
                Event::InlineHtml(live_formula(&latex)?.into())
            }
            Event::DisplayMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Block)?.into()),
            Event::Start(Tag::BlockQuote(_)) => {
                is_in_quote = true;
                Event::Html(format!("<div {quote_attributes}>\n").into())
            }
            Event::End(TagEnd::BlockQuote(_)) => {
                is_in_quote = false;
                Event::Html("</div>\n".into())
            }
            // The list in a prediction is its row of answers.
            Event::Start(Tag::List(_)) if is_in_quote => Event::Html("<div class=\"buttons\">".into()),
            Event::End(TagEnd::List(_)) if is_in_quote => Event::Html("</div>".into()),
            Event::Start(Tag::Item) if is_in_quote => {
                Event::Html("<button type=\"button\" class=\"button plain\"".into())
            }
            Event::TaskListMarker(is_right) => {
                Event::Html(if is_right { " data-right>" } else { ">" }.into())
            }
            Event::End(TagEnd::Item) if is_in_quote => Event::Html("</button>".into()),
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("ink:") => {
                let ink = &dest_url["ink:".len()..];
                ensure!(INKS.contains(&ink), "`{ink}` is not one of the inks {}", INKS.join(", "));
                closing_tag = Some("</b>");
                Event::InlineHtml(format!("<b class=\"{ink}\" tabindex=\"0\">").into())
            }
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("term:") => {
                let term = &dest_url["term:".len()..];
                ensure!(glossary.contains(&format!("id=\"term-{term}\"")), "`{term}` is not in the glossary");
                Event::InlineHtml(format!("<a class=\"term\" href=\"instruments.html#term-{term}\">").into())
            }
            Event::End(TagEnd::Link) => Event::InlineHtml(closing_tag.take().unwrap_or("</a>").into()),
            Event::Text(text) if text.contains('$') => {
                bail!("a formula has unmatched braces or dollar signs")
            }
            other => other,
        })
    };
    let parser = Parser::new_ext(
        markdown,
        Options::ENABLE_MATH | Options::ENABLE_TASKLISTS | Options::ENABLE_SMART_PUNCTUATION,
    );
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parser.map(convert).collect::<Result<Vec<_>>>()?.into_iter());
    Ok(html)
}

fn mathml(latex: &str, display_mode: DisplayMode) -> Result<String> {
    let storage = pulldown_latex::Storage::new();
    if let Some(error) = pulldown_latex::Parser::new(latex, &storage).find_map(Result::err) {
        bail!("cannot read the formula `{latex}`: {error}");
    }
    let (mut mathml, config) = (String::new(), RenderConfig { display_mode, ..RenderConfig::default() });
    pulldown_latex::push_mathml(&mut mathml, pulldown_latex::Parser::new(latex, &storage), config)?;
    Ok(mathml)
}

/// The same, for a few words that are not a paragraph.
pub fn inline_html(markdown: &str) -> Result<String> {
    Ok(html(markdown, "", "")?.trim().trim_start_matches("<p>").trim_end_matches("</p>").into())
}

/// A formula in which each `@{name}` is a place for one of the diagram's numbers. It is hidden until they are there.
fn live_formula(latex: &str) -> Result<String> {
    let marked = mathml(&latex.replace("@{", "\\text{@"), DisplayMode::Block)?;
    let mut pieces = marked.split("<mtext>@");
    let mut formula = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("</mtext>").context("a live number must be written @{name}")?;
        formula += &format!("<mn data-live=\"{name}\"></mn>{rest}");
    }
    Ok(format!("<span class=\"live\" hidden>{formula}</span>"))
}
