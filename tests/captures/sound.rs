//! Sound, measured in `--wav` files and at the sound device.

use crate::support::Folder;

const RATE: f64 = 44_100.0;
const TONE: &str = "SOUND 0,125;1,0;7,62;8,15";

/// The samples of a scripted run, and its standard error.
fn record_and_tell(machine: &str, listing: &str) -> (Vec<i16>, String) {
    let folder = Folder::with_listing(listing);
    let arguments = ["a.bas", "--headless", "--json", "--machine", machine, "--wav", "a.wav"];
    let output = folder.zxrun(&arguments);
    assert_eq!(output.status, 0, "{output:?}");
    let mut wav = hound::WavReader::open(folder.path("a.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.spec().bits_per_sample), (1, 44_100, 16));
    (wav.samples().map(Result::unwrap).collect(), output.stderr)
}

fn record(machine: &str, listing: &str) -> Vec<i16> {
    record_and_tell(machine, listing).0
}

/// The samples at which the wave has swung from well below zero to well above.
fn rises(samples: &[i16]) -> Vec<usize> {
    let loud: Vec<_> = samples.iter().enumerate().filter(|(_, sample)| sample.unsigned_abs() > 1000).collect();
    loud.windows(2).filter(|pair| *pair[0].1 < 0 && *pair[1].1 > 0).map(|pair| pair[1].0).collect()
}

/// Hertz and seconds.
fn pitch_and_length(samples: &[i16]) -> (f64, f64) {
    let rises = rises(samples);
    let length = (rises[rises.len() - 1] - rises[0]) as f64 / RATE;
    ((rises.len() - 1) as f64 / length, length)
}

#[track_caller]
fn assert_tone(samples: &[i16], hertz: f64, seconds: f64) {
    let (pitch, length) = pitch_and_length(samples);
    assert!((pitch - hertz).abs() < 0.5 && (length - seconds).abs() < 0.04, "{pitch} Hz for {length} s");
}

#[test]
fn beep_has_its_pitch_and_length() {
    assert_tone(&record("spectrum", "10 BEEP 1,9"), 440.0, 1.0);
    // The TS2068 counts the same T-states on a faster clock.
    assert_tone(&record("ts2068", "10 BEEP .5,9"), 443.5, 0.496);
}

#[test]
fn each_channel_has_its_pitch_and_lasts_through_a_pause() {
    let channels = [(TONE, 882.0), ("SOUND 2,250;7,61;9,15", 441.0), ("SOUND 4,244;5,241;7,59;10,15", 220.5)];
    for (sound, hertz) in channels {
        assert_tone(&record("ts2068", &format!("10 {sound}: PAUSE 60: SOUND 7,63: PAUSE 30")), hertz, 1.0);
    }
}

#[test]
fn the_ports_reach_the_chip_and_the_speaker() {
    let listing = "10 FOR i=1 TO 3: READ r,v: OUT 245,r: OUT 246,v: NEXT i: PAUSE 60\n20 DATA 0,125,7,62,8,15";
    assert_tone(&record("ts2068", listing), 882.0, 1.0);
    let samples = record("spectrum", "10 FOR i=0 TO 50: OUT 254,16: OUT 254,0: NEXT i: PAUSE 5");
    // The filter may ring below zero just before the first edge, by where that falls between two samples.
    let first_edge = samples.iter().position(|&sample| sample > 5000).unwrap();
    assert_eq!(rises(&samples[first_edge..]).len(), 50);
}

#[test]
fn a_triangle_envelope_falls_and_rises() {
    // A ramp takes 256 * 3445 / 1764000 = 0.5 s.
    let samples = record("ts2068", "10 SOUND 0,125;7,62;11,117;12,13;13,10;8,16: PAUSE 100");
    let start = samples.iter().position(|sample| sample.abs() > 1000).unwrap();
    let swing = |step: usize| {
        let middle = &samples[start + step * 22_050 / 16 + 500..][..100];
        f64::from(middle.iter().max().unwrap() - middle.iter().min().unwrap())
    };
    for (step, volume) in (0..16).rev().chain(0..16).chain((0..16).rev()).enumerate().filter(|pair| pair.1 > 3) {
        let heard = 15.0 + 2.0 * (swing(step) / swing(0)).log2();
        assert!((heard - f64::from(volume)).abs() < 0.5, "step {step} has volume {heard}");
    }
}

#[test]
fn recording_changes_no_result() {
    let folder = Folder::with_listing(format!("10 {TONE}: BEEP .1,0: PAUSE 9: PRINT PEEK 23672, IN 246"));
    let arguments = ["a.bas", "--headless", "--json", "--machine=ts2068", "--wav=a.wav"];
    assert_eq!(folder.zxrun(&arguments).json(), folder.zxrun(&arguments[..4]).json());
}

#[test]
fn a_recording_stops_at_its_limit() {
    let (samples, said) = record_and_tell("spectrum", "10 FOR i=1 TO 31: PAUSE 1000: NEXT i");
    assert_eq!(samples.len(), 600 * 44_100);
    assert!(said.contains("first 10 minutes"), "{said}");
}

#[cfg(all(target_os = "linux", feature = "sound"))]
#[test]
fn a_tone_reaches_the_sound_device() {
    use std::io::Read;
    use std::process::Command;
    use std::time::Duration;

    use crate::support::installed;

    if !installed(&["script", "mkfifo"]) {
        return;
    }
    let folder = Folder::with_listing(format!("10 {TONE}: PAUSE 0"));
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let file = format!("type file; file {pipe:?}; format raw; slave.pcm {{ type null }}");
    let slave = format!("pcm {{ {file} }} format S16_LE; rate 44100; channels 1");
    folder.write("alsa.conf", format!("pcm.default {{ type plug; slave {{ {slave} }} }}"));

    // ALSA's null device takes samples as fast as they come, so the pipe's reader sets the pace.
    let (sender, blocks) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (std::fs::File::open(pipe).unwrap(), [0; 4410]);
        while pipe.read_exact(&mut bytes).is_ok() {
            let _ = sender.send(samples(&bytes));
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    let _run = folder.in_a_terminal("a.bas --terminal --machine=ts2068");

    let heard = std::iter::from_fn(|| blocks.recv_timeout(Duration::from_secs(20)).ok()).take(400);
    assert_eq!(heard.filter(|block| is_the_tone(block)).take(10).count(), 10, "half a second of 882 Hz");
}

#[cfg(all(target_os = "linux", feature = "sound"))]
#[test]
fn sound_comes_back_when_its_server_does() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use crate::support::{Process, installed, wait_until};

    if !installed(&["script", "pulseaudio", "parec"]) {
        return;
    }
    let folder = Folder::with_listing(format!("10 {TONE}: PAUSE 0"));
    let socket = folder.path("pulse");
    folder.write("cookie", [0; 256]);
    let start = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        folder.isolate(&mut command).envs(["HOME", "PULSE_RUNTIME_PATH"].map(|name| (name, folder.path("home"))));
        Process::start(command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()))
    };
    let mut run = None;
    for _ in 0..2 {
        let protocol = format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let sink = "--load=module-null-sink norewinds=1";
        let mut server = start("pulseaudio", &["-n", "--use-pid-file=no", "--exit-idle-time=-1", sink, &protocol]);
        wait_until("PulseAudio starts", || socket.exists());
        run.get_or_insert_with(|| folder.in_a_terminal("a.bas --terminal --machine=ts2068"));
        let mut recorder = start("parec", &["--format=s16le", "--rate=44100", "--channels=1", "--latency-msec=100"]);
        wait_until("the tone is heard", || {
            let mut bytes = [0; 4410];
            recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
            is_the_tone(&samples(&bytes))
        });
        server.stop();
    }
}

#[cfg(all(target_os = "linux", feature = "sound"))]
fn samples(bytes: &[u8]) -> Vec<i16> {
    bytes.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect()
}

/// Whether 50 ms of sound are [`TONE`].
#[cfg(all(target_os = "linux", feature = "sound"))]
fn is_the_tone(block: &[i16]) -> bool {
    rises(block).len() >= 43 && (pitch_and_length(block).0 - 882.0).abs() < 1.0
}
