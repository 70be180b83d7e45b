//! OBJ, and STL as text. They share no keyword, so one reader does for both.
//!
//! The reader is our own because the libraries refuse files that exporters write, and name no line in their errors.
//! `tobj` 4.0 refuses decimal commas, continued lines, a comment after a vertex, and lines that end in a bare
//! carriage return. `stl_io` 0.11 refuses a solid with no name and keywords in capitals, and of several solids it
//! silently reads only the first.

use sproing_core::excerpt::excerpt;
use sproing_shapes::Mesh;

use super::error::MeshError;
use super::surface::Surface;

/// Whether a line in a file's start begins as those of OBJ or text STL do.
pub fn has_keyword(start: &[u8]) -> bool {
    let mut lines = start.split(|&byte| byte == b'\n');
    lines.any(|line| line.starts_with(b"solid") || line.starts_with(b"v ") || line.starts_with(b"mtllib "))
}

pub struct TextReader {
    text: String,
    /// How many of its bytes have been read.
    done: usize,
    /// How many lines those are.
    lines_done: usize,
    faces: FaceParser,
}

impl TextReader {
    pub fn new(text: String) -> Self {
        Self { text, done: 0, lines_done: 0, faces: FaceParser::default() }
    }

    /// Reads whole lines until `step_bytes` are used. Returns the share read, or `None` once all is.
    pub fn step(&mut self, step_bytes: usize, surface: &mut Mesh) -> Result<Option<f32>, MeshError> {
        let end = self.text.len().min(self.done + step_bytes);
        while self.done < end {
            let (statement, lines) = first_statement(&self.text[self.done..]);
            self.faces.parse(statement, self.lines_done + 1, surface)?;
            self.done += statement.len();
            self.lines_done += lines;
        }
        Ok((self.done < self.text.len()).then(|| self.done as f32 / self.text.len() as f32))
    }

    /// Whether it has held an STL's kind of vertex.
    pub fn is_stl(&self) -> bool {
        self.faces.is_stl
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Checks what can be known only at the end of the file.
    pub fn finish(&self, surface: &Mesh) -> Result<(), MeshError> {
        let is_missing = |needed: &&(f64, usize)| needed.0 > surface.vertices.len() as f64;
        if let Some(&(index, line)) = self.faces.needed_ahead.iter().find(is_missing) {
            Err(missing_vertex(index, line))
        } else if !self.faces.corners.is_empty() {
            Err(MeshError::TextCutOff(self.lines_done))
        } else if surface.vertices.is_empty() {
            Err(MeshError::NoVertices)
        } else {
            Ok(())
        }
    }
}

/// The first line with any that continue it, and how many lines that is.
fn first_statement(text: &str) -> (&str, usize) {
    let mut end = first_line(text).len();
    let mut lines = 1;
    // A backslash carries a vertex or a face on. After a comment or a file's name it is part of a Windows path.
    let can_continue = text[..end].trim_ascii_start().starts_with(['v', 'f']);
    while can_continue && end < text.len() && text[..end].trim_ascii_end().ends_with('\\') {
        end += first_line(&text[end..]).len();
        lines += 1;
    }
    (&text[..end], lines)
}

/// With its line end, which may be any system's.
fn first_line(text: &str) -> &str {
    match text.bytes().position(|byte| byte == b'\n' || byte == b'\r') {
        Some(at) if text[at..].starts_with("\r\n") => &text[..at + 2],
        Some(at) => &text[..at + 1],
        None => text,
    }
}

/// The words that matter in either format. Lines that start with any other are skipped.
#[derive(Clone, Copy)]
enum Keyword {
    ObjVertex,
    ObjFace,
    StlVertex,
    StlEndOfFace,
    /// It is followed by a name or a normal, which is not needed.
    StlLabel,
    /// It only comes before the vertices.
    StlFiller,
}

impl Keyword {
    fn of(word: &str) -> Option<Self> {
        const KEYWORDS: [(&str, Keyword); 13] = [
            ("v", Keyword::ObjVertex),
            ("f", Keyword::ObjFace),
            ("fo", Keyword::ObjFace),
            ("vertex", Keyword::StlVertex),
            ("endloop", Keyword::StlEndOfFace),
            ("endfacet", Keyword::StlEndOfFace),
            // Some programs write "end loop" and "end facet".
            ("end", Keyword::StlEndOfFace),
            ("solid", Keyword::StlLabel),
            ("endsolid", Keyword::StlLabel),
            ("facet", Keyword::StlLabel),
            ("outer", Keyword::StlFiller),
            ("outerloop", Keyword::StlFiller),
            ("loop", Keyword::StlFiller),
        ];
        KEYWORDS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, keyword)| keyword)
    }
}

#[derive(Default)]
struct FaceParser {
    /// The face in hand, which in an STL spans several lines.
    corners: Vec<u32>,
    /// An OBJ face may come before its vertices. So each index that is the highest so far is kept with its line, and
    /// checked at the end.
    needed_ahead: Vec<(f64, usize)>,
    is_stl: bool,
}

impl FaceParser {
    fn parse(&mut self, statement: &str, line: usize, surface: &mut Mesh) -> Result<(), MeshError> {
        let mut words = statement
            .split(|letter| letter <= ' ' || letter == '\\')
            .filter(|word| !word.is_empty())
            .take_while(|word| !word.starts_with('#'));
        // An OBJ has one keyword to a line, but an STL may be all on one.
        while let Some(keyword) = words.next().and_then(Keyword::of) {
            match keyword {
                Keyword::ObjVertex => {
                    // A weight or a colour may follow.
                    surface.add_vertex(vertex(&mut words, line)?);
                    break;
                }
                Keyword::ObjFace => {
                    for word in words {
                        self.add_obj_corner(word, line, surface.vertices.len())?;
                    }
                    return self.end_face(surface);
                }
                Keyword::StlVertex => {
                    self.is_stl = true;
                    self.corners.push(surface.add_vertex(vertex(&mut words, line)?));
                }
                Keyword::StlEndOfFace => self.end_face(surface)?,
                Keyword::StlLabel => {
                    self.end_face(surface)?;
                    if !words
                        .any(|word| ["loop", "outerloop"].iter().any(|name| word.eq_ignore_ascii_case(name)))
                    {
                        break;
                    }
                }
                Keyword::StlFiller => {}
            }
        }
        Ok(())
    }

    /// A corner is `vertex/texture/normal`. Vertices count from 1, or if negative back from the latest.
    fn add_obj_corner(&mut self, word: &str, line: usize, vertices_so_far: usize) -> Result<(), MeshError> {
        let named = match number(before(word, '/')) {
            Some(named) if named.fract() == 0.0 => named,
            _ => return Err(MeshError::BadIndex { index: excerpt(word), line }),
        };
        let from_one = if named < 0.0 { named + 1.0 + vertices_so_far as f64 } else { named };
        if from_one < 1.0 {
            return Err(missing_vertex(named, line));
        }
        self.corners.push(from_one as u32 - 1);
        let highest = self.needed_ahead.last().map_or(0.0, |&(index, _)| index);
        if from_one > highest.max(vertices_so_far as f64) {
            self.needed_ahead.push((from_one, line));
        }
        Ok(())
    }

    fn end_face(&mut self, surface: &mut Mesh) -> Result<(), MeshError> {
        surface.add_face(&self.corners)?;
        self.corners.clear();
        Ok(())
    }
}

fn missing_vertex(index: f64, line: usize) -> MeshError {
    MeshError::MissingVertex { index: excerpt(&index.to_string()), line }
}

fn vertex<'a>(words: &mut impl Iterator<Item = &'a str>, line: usize) -> Result<[f64; 3], MeshError> {
    let mut vertex = [0.0; 3];
    for coordinate in &mut vertex {
        let word = words.next().ok_or(MeshError::ShortVertex(line))?;
        *coordinate = number(word).ok_or(MeshError::BadNumber(line))?;
    }
    Ok(vertex)
}

/// A finite number. A comment may follow it with no space, and it may have a comma for its point, as some
/// exporters' languages do.
fn number(word: &str) -> Option<f64> {
    let word = before(word, '#');
    let parsed = if word.contains(',') { word.replace(',', ".").parse() } else { word.parse() };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

fn before(word: &str, mark: char) -> &str {
    word.split_once(mark).map_or(word, |(start, _)| start)
}
