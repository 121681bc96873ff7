"""Loops for the title, for each mode and for levels. The notation is in `assets.synthesis.sequencer`."""

from assets.synthesis import instruments as i
from assets.synthesis.sequencer import Song
from assets.synthesis.waves import Wave

SECOND_HALF = range(8, 16)


def title() -> Wave:
    """Bright and open, on a rising call of five notes."""
    song = Song(108, "D A Bm G D A G Asus  Bm G D A Em7 G Asus A")
    tune = """
        D5 E5 F#5 A5 D6 - - - | C#6 - A5 - E5 - - - | D5 E5 F#5 A5 B5 - - - | A5 - G5 - D5 - - - |
        D5 E5 F#5 A5 D6 - - - | E6 - C#6 - A5 - - - | B5 - - A5 G5 - F#5 - | E5 - - - - - . . |
        F#5 - - B5 - - C#6 - | D6 - - B5 - - G5 - | A5 - - F#5 - - D5 - | E5 - - - A5 - - - |
        G5 - - F#5 - - E5 - | D5 - - G5 - - B5 - | A5 - - - - - - - | . . E5 - C#5 - A4 - |
    """
    song.melody(i.bell, 0.3, tune)
    song.melody(i.flute, 0.2, tune, up=-12)
    song.figure(i.pad, 0.12, "F#3", "x")
    song.figure(i.pluck, 0.15, "A3", "02123212")
    song.figure(i.bass, 0.3, "E2", "0--0--2-")
    song.drum(i.kick, 0.45, "x..o..x.", range(4, 16))
    song.drum(i.snare, 0.25, "..x...x.", SECOND_HALF)
    song.drum(i.shaker, 0.3, "oxoxoxox")
    song.drum(i.crash, 0.25, "x", range(0, 16, 8))
    return song.loop(room=0.5)


def blocks() -> Wave:
    """A quick chip-tune dance in a minor key."""
    song = Song(140, "Am F C G Am F E7 Am  Dm G C F Dm Am E7 E7")
    tune = """
        A4 - C5 E5 A5 - G5 E5 | F5 - - C5 A4 - C5 - | G4 - C5 E5 G5 - F5 E5 | D5 - - B4 G4 - B4 - |
        A4 - C5 E5 A5 - B5 C6 | A5 - - F5 C5 - F5 - | E5 - G#5 - B5 - G#5 E5 | A5 - - - . . E5 G5 |
        F5 - F5 A5 - F5 D5 - | D5 - D5 G5 - D5 B4 - | E5 - E5 G5 - E5 C5 - | A5 - G5 - F5 - E5 - |
        D5 F5 A5 D6 - - A5 - | C6 - B5 A5 - - E5 - | G#5 - E5 - D5 - B4 - | E5 - - - . B4 G#4 B4 |
    """
    song.melody(i.chip, 0.3, tune)
    song.figure(i.pluck, 0.12, "A3", "0123212301232123", range(4, 16))
    song.figure(i.keys, 0.07, "G3", ".x.x.x.x")
    song.figure(i.bass, 0.34, "E2", "00200202")
    song.drum(i.kick, 0.5, "xxxx")
    song.drum(i.snare, 0.35, ".x.x")
    song.drum(i.hat, 0.45, "oxoxoxox")
    song.drum(i.snare, 0.3, "..........oo.oxx", range(7, 16, 8))
    song.drum(i.crash, 0.3, "x", range(0, 16, 8))
    return song.loop(room=0.2)


def builder() -> Wave:
    """An unhurried workshop shuffle."""
    song = Song(86, "FM7 Dm7 Gm7 C7 Am7 Dm7 BbM7 C7 BbM7 Am7 Gm7 Csus", swing=0.3)
    tune = """
        A4 C5 . E5 - - C5 . | D5 - . A4 - - . . | Bb4 D5 . F5 - - D5 . | E5 - . G4 - - . . |
        C5 E5 . G5 - - E5 . | F5 - A5 - . F5 D5 . | D5 - F5 - A5 - G5 F5 | G5 - - - . . . . |
        . F5 A5 F5 D5 - . . | . E5 G5 E5 C5 - . . | . D5 F5 D5 Bb4 - A4 - | G4 - - - . . F4 G4 |
    """
    song.melody(i.marimba, 0.42, tune)
    song.figure(i.keys, 0.11, "G3", "x--x--..")
    song.figure(i.bass, 0.3, "E2", "0--.2-1.")
    song.drum(i.kick, 0.3, "x....o..")
    song.drum(i.rim, 0.35, ".x.x")
    song.drum(i.shaker, 0.22, "xoxoxoxo")
    return song.loop(room=0.35)


def tiles() -> Wave:
    """A music box's slow waltz, with no drums, to think by."""
    song = Song(80, "EbM7 F Gm7 Bb EbM7 F Dm7 Gm  Cm7 F BbM7 EbM7 Cm7 Gm7 Fsus F", beats=3)
    tune = """
        G5 - - Bb5 D6 - | C6 - - - A5 - | Bb5 - - F5 D5 - | F5 - - - . . |
        G5 - - Bb5 Eb6 - | F6 - - - C6 - | D6 - C6 - A5 - | G5 - - - . . |
        Eb5 - G5 - Bb5 - | A5 - - - F5 - | D5 - F5 - A5 - | G5 - - - . . |
        C6 - - Bb5 G5 - | Bb5 - - - D5 - | C5 - F5 - Bb5 - | A5 - - - . . |
    """
    song.melody(i.bell, 0.27, tune)
    song.figure(i.keys, 0.12, "G3", "021321")
    song.figure(i.pad, 0.08, "F3", "x")
    song.figure(i.bass, 0.2, "F2", "0")
    return song.loop(room=0.8)


def zomzom() -> Wave:
    """A B-movie chase: a theremin over a snarling bass."""
    song = Song(132, "Em Em F Em Em C F B7  Am Em F Em Am C B7 B7")
    tune = """
        E5 - - - - - G5 - | Bb5 - B5 - - - . . | C6 - - - A5 - F5 - | E5 - - - - - . . |
        E5 - - - G5 - B5 - | E6 - - - C6 - - - | A5 - - - C6 - A5 - | B5 - - - D#5 - - - |
        A5 - . A5 C6 - A5 - | G5 - . G5 B5 - G5 - | F5 - A5 - C6 - F5 - | E5 - - - - - . . |
        A5 - . A5 C6 - E6 - | E6 - - - G5 - - - | F#5 - A5 - B5 - A5 - | F#5 - - - D#5 - - - |
    """
    song.melody(i.ghost, 0.24, tune, up=-12)
    song.melody(i.bell, 0.08, tune)
    song.figure(i.growl, 0.25, "B1", "0.00.0200.00.020")
    song.figure(i.pad, 0.09, "G3", "x")
    song.figure(i.pluck, 0.13, "E4", "2.02.01.2.02.010", SECOND_HALF)
    song.drum(i.kick, 0.6, "x.....x.x.x.....")
    song.drum(i.snare, 0.45, ".x.x")
    song.drum(i.hat, 0.4, "xoxoxoxo")
    song.drum(i.tom, 0.4, "..........x.xoxx", range(3, 16, 4))
    song.drum(i.crash, 0.3, "x", range(0, 16, 8))
    return song.loop(room=0.35)


def battle() -> Wave:
    """A march for machines: brass over a sequencer and a side drum."""
    song = Song(120, "Cm Cm Ab Bb Cm Cm Ab G  Fm Cm Ab Eb Fm Ab Gsus G")
    tune = """
        C4 - . C4 G4 - - - | . G4 F4 G4 Eb4 - C4 - | Ab4 - - - . Eb4 Ab4 C5 | Bb4 - - - F4 - - - |
        C4 - . C4 G4 - - - | . G4 Bb4 C5 Eb5 - C5 - | C5 - - Eb5 C5 - Ab4 - | B4 - - - G4 - - - |
        F5 - - C5 Ab4 - C5 - | Eb5 - - C5 G4 - - - | Ab4 - C5 - Eb5 - F5 - | G5 - - - Eb5 - - - |
        F5 - . F5 Ab5 - F5 - | Eb5 - . Eb5 C5 - Eb5 - | D5 - - - C5 - - - | B4 - G4 - D4 - G4 - |
    """
    song.melody(i.brass, 0.32, tune)
    song.figure(i.chip, 0.075, "G4", "0.203.200.203.21")
    song.figure(i.growl, 0.19, "F2", "0.000.000.000.22")
    song.figure(i.pad, 0.09, "G3", "x", SECOND_HALF)
    song.drum(i.kick, 0.5, "xoxo")
    song.drum(i.snare, 0.3, "o.oox.o.o.oox.oo")
    song.drum(i.crash, 0.3, "x", range(0, 16, 4))
    return song.loop(room=0.3)


def siege() -> Wave:
    """A night watch in the Dorian mode: a pipe, a lute and war drums, in six-eight."""
    song = Song(84, "Dm Dm C Dm F C G Am  Dm Dm C Dm F G Am Dm  Bb F C Dm Bb C Asus A", beats=2)
    verse = "D5 - A4 D5 E5 F5 | A5 - - F5 - D5 | E5 - G5 E5 - C5 | D5 - - A4 - - |"
    tune = f"""
        {verse} F5 - G5 A5 - C6 | G5 - - E5 - C5 | D5 - G5 B5 - G5 | A5 - - - - . |
        {verse} F5 - G5 A5 - C6 | B5 - - G5 - B5 | A5 - G5 E5 - C5 | D5 - - - - . |
    """
    refrain = """
        F5 - - D5 - F5 | A5 - - F5 - A5 | G5 - E5 C5 - E5 | F5 - E5 D5 - - |
        F5 - - Bb5 - - | G5 - - C6 - - | A5 - - - - - | E5 - - C#5 - A4 |
    """
    song.melody(i.flute, 0.26, tune + refrain)
    song.melody(i.brass, 0.22, refrain, start=16, up=-12)
    song.figure(i.pluck, 0.24, "D3", "023123")
    song.figure(i.pad, 0.09, "F3", "x", range(8, 24))
    song.figure(i.bass, 0.25, "D2", "0--0-2")
    song.drum(i.tom, 0.5, "x..o.o")
    song.drum(i.kick, 0.35, "xo", range(8, 24))
    song.drum(i.shaker, 0.3, "xooxoo", range(8, 24))
    song.drum(i.snare, 0.25, "......x...oo", range(16, 24))
    return song.loop(room=0.5)


def creep() -> Wave:
    """Empty corridors: a heartbeat, and a bell that never settles."""
    song = Song(76, "Cm Cm Db Cm Fm Db Gsus G")
    tune = """
        G5 - - - . . Ab5 - | G5 - Eb5 - - - . . | F5 - - - . . Db5 - | C5 - - - - - . . |
        Ab5 - - - . . C6 - | Db6 - Ab5 - - - F5 - | G5 - - - D5 - - - | B4 - - - - - . . |
    """
    song.melody(i.bell, 0.24, tune)
    song.melody(i.ghost, 0.1, tune, up=-12)
    song.figure(i.pad, 0.12, "G3", "x")
    song.figure(i.bass, 0.28, "C2", "0--.0-..")
    song.drum(i.kick, 0.5, "xo......xo......")
    song.drum(i.rim, 0.2, "......x.", range(1, 8, 2))
    return song.loop(room=0.8)


def dust() -> Wave:
    """Open country after dark: a slow blues for a plucked string."""
    song = Song(100, "Am Am Dm Am F E7 Am E7  Dm Am E7 E7", swing=0.3)
    tune = """
        A4 - C5 D5 E5 - . E5 | G5 E5 D5 C5 A4 - . . | D5 - F5 G5 A5 - . F5 | E5 - C5 - A4 - . . |
        C5 - F5 - A5 - G5 F5 | E5 - - D5 B4 - G#4 - | A4 C5 E5 C5 A4 - . . | B4 - D5 - E5 - . . |
        A5 - F5 - D5 - F5 A5 | E5 - . C5 A4 - C5 E5 | D5 - B4 - G#4 - B4 D5 | E5 - - - . . . . |
    """
    song.melody(i.pluck, 0.42, tune)
    song.melody(i.flute, 0.14, tune, up=-12)
    song.figure(i.keys, 0.08, "G3", ".x.x")
    song.figure(i.bass, 0.32, "E2", "0-2-0-21")
    song.drum(i.kick, 0.45, "x.x.")
    song.drum(i.rim, 0.35, ".x.x")
    song.drum(i.shaker, 0.25, "xoxoxoxo")
    return song.loop(room=0.45)


def alarm() -> Wave:
    """Time is short: a siren's two notes over a running bass."""
    song = Song(152, "Dm Dm Bb A Dm Dm Eb A  Gm Dm Bb A Gm Dm Eb A")
    tune = """
        A5 - F5 - A5 - F5 - | A5 - D6 - A5 - . . | Bb5 - F5 - Bb5 - F5 - | A5 - E5 - C#5 - . . |
        A5 - F5 - A5 - F5 - | D6 - E6 - F6 - . . | Eb6 - Bb5 - G5 - Bb5 - | A5 - - - - - . . |
        G5 - Bb5 - D6 - Bb5 - | A5 - F5 - D5 - F5 - | F5 - Bb5 - D6 - F6 - | E6 - C#6 - A5 - E5 - |
        D6 - Bb5 - D6 - Bb5 - | D6 - A5 - D6 - A5 - | Eb6 - Bb5 - G5 - Eb5 - | E5 - - - A5 - . . |
    """
    song.melody(i.brass, 0.26, tune, up=-12)
    song.figure(i.chip, 0.07, "A4", "0121012101210123")
    song.figure(i.growl, 0.24, "C2", "00000020")
    song.drum(i.kick, 0.55, "xxxx")
    song.drum(i.snare, 0.4, ".x.x")
    song.drum(i.hat, 0.4, "oxoxoxox")
    song.drum(i.crash, 0.3, "x", range(0, 16, 4))
    return song.loop(room=0.25)


SONGS = (title, blocks, builder, tiles, zomzom, battle, siege, creep, dust, alarm)
