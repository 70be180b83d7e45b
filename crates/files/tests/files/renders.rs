use sproing_core::{Command, compile};
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Stream, Writer};
use sproing_host::Score;

fn rendering(events: Vec<(f64, Command)>, seconds: f64, rings_on: bool) -> Rendering {
    let harp =
        sproing_files::patch::read(sproing_test_audio::stored_preset("harp").as_bytes()).unwrap().patch;
    Rendering::new(&compile(&harp).unwrap(), Score { events, seconds }, 48_000, rings_on)
}

fn samples(mut rendering: Rendering) -> Vec<f32> {
    std::iter::from_fn(|| rendering.next_block().map(<[f32]>::to_vec)).flatten().collect()
}

const ON: Command = Command::NoteOn { channel: 0, note: 60, velocity: 1.0 };
const OFF: Command = Command::NoteOff { channel: 0, note: 60 };

#[test]
fn a_render_rings_out_or_fades_but_never_stops_dead() {
    let loudest = |samples: &[f32]| samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
    let rung = samples(rendering(vec![(0.0, ON), (0.5, OFF)], 0.5, true));
    assert!((96_000..3 * 96_000).contains(&rung.len()) && loudest(&rung[rung.len() - 200..]) < 1e-4);
    let cut = samples(rendering(vec![(0.0, ON)], 0.5, false));
    assert!(cut.len() == 48_000 && loudest(&cut[47_990..]) < 1e-3 && loudest(&cut[46_000..]) > 0.03);
    assert_eq!(samples(rendering(Vec::new(), 5.0, true)), vec![0.0; 480_000]);
    assert_eq!(samples(rendering(Vec::new(), 0.0, true)).len(), 0);
}

#[test]
fn a_streamed_wav_saturates_and_is_whole() {
    let mut stream = Stream::new(Format { channels: 3, rate: 44_100, bits: 24 });
    let body = [stream.piece(&[0.5, -0.5, 0.0]), stream.piece(&[1.0, 7.0, -7.0])].concat();
    assert_eq!(body, [0, 0, 0x40, 0, 0, 0xC0, 0, 0, 0, 0xFF, 0xFF, 0x7F, 0xFF, 0xFF, 0x7F, 0, 0, 0x80]);
    let header = stream.wrapping().header;
    let field = |at: usize| u32::from_le_bytes(header[at..at + 4].try_into().unwrap()) as usize;
    assert!(header.starts_with(b"RIFF") && header[header.len() - 8..].starts_with(b"data"));
    assert_eq!([field(4), field(24), field(header.len() - 4)], [header.len() + 18 - 8, 44_100, 18]);
}

#[test]
fn only_stereo_names_its_speakers_and_odd_data_is_padded() {
    for (channels, bits) in (2..=8).flat_map(|channels| [(channels, 16), (channels, 24)]) {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = Writer::new(&mut file, Format { channels, rate: 8000, bits }).unwrap();
        writer.write(&vec![0.25; channels]).unwrap();
        writer.finish().unwrap();
        let bytes = file.into_inner();

        let field = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((bytes.len() % 2, field(4)), (0, bytes.len() - 8));
        if (channels, bits) != (2, 16) {
            assert_eq!(field(40), if channels == 2 { 3 } else { 0 }, "the mask of {channels} channels");
        }
        let samples = hound::WavReader::new(&bytes[..]).unwrap().into_samples::<i32>();
        assert_eq!(samples.map(Result::unwrap).collect::<Vec<_>>(), vec![1 << (bits - 3); channels]);
    }
}

#[test]
fn an_hour_of_eight_channels_fits_a_wav_at_48_khz_and_not_at_96() {
    let hour = |rate: u32| Format { channels: 8, rate, bits: 24 }.check_length(3600 * u64::from(rate));
    hour(48_000).unwrap();
    assert!(hour(96_000).unwrap_err().to_string().contains("31 minutes"));
}
