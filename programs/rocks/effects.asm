; Sounds, which bit 4 of port 254 makes, and the end of a ship.

; A short note that rises.
chirp:  ld c,70
        xor a
.edge:  xor 16
        out (254),a
        ld b,c
.wait:  nop
        djnz .wait
        dec c
        jr nz,.edge
        ret

; Shows the eight frames of the blast, each with a burst of deeper noise.
explode:
        xor a
.frame: push af
        ld hl,blast
        call frame_at
        call at_ship
        call draw
        ld l,SHIP_Y
        ld e,6
        ld b,3
        call paint
        pop af
        inc a
        push af
        call noise
        pop af
        cp 8
        jr c,.frame
        ret

; The pictures of the rocks are rough enough to play as noise. A sets the pitch.
noise:  add a,a
        add a,a
        add a,a
        add a,a
        ld c,a
        ld hl,rocks+CELLS
        ld e,0
.edge:  ld a,(hl)
        and 16
        out (254),a
        inc hl
        ld b,c
.wait:  djnz .wait
        dec e
        jr nz,.edge
        ret
