//! What stands in for the Sinclair ROMs in zxrun.
