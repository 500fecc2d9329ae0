#asm
wait:   ld e,6
.outer: ld hl,40000
.inner: dec hl
        ld a,h
        or l
        jr nz,.inner
        dec e
        jr nz,.outer
        ld bc,40
        ret
#endasm
10 INPUT A
20 PRINT "SUM ";A+USR @wait
