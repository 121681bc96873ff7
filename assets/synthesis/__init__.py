"""The sound kit: waves and filters, instruments made of them, and a sequencer that plays those."""
