; Sprites of 24 by 24 pixels. The sheet has four strips, of 16 frames each.

FRAME   equ 3*8                 ; From a frame to the next, in bytes.
CELLS   equ 16*FRAME            ; From a row of cells to the next.
STRIP   equ 3*CELLS

rocks:  incbin "sprites.png"
gems    equ rocks+2*STRIP
ships   equ rocks+3*STRIP
blast   equ ships+8*FRAME
blank   equ ships+15*FRAME

; Three pages say where each row of pixels is: its low byte, its high byte, and
; the high byte of its colours. Rows from 192 on lead to `hidden`, so a sprite
; can slide on and off the screen with no test.
        align 256
rows:   rept 192,y
        db (y & 56)*4
        endm
        ds 64,low hidden
        rept 192,y
        db 64+(y & 192)/8+(y & 7)
        endm
        ds 64,high hidden
        rept 192,y
        db 88+y/64
        endm
        ds 64,high hidden
hidden: ds 32

; Points DE at column C of row L, where H is the first page of `rows`.
locate  macro
        ld a,(hl)
        add a,c
        ld e,a
        inc h
        ld d,(hl)
        dec h
        endm

; Moves HL on by A frames.
frame_at:
        ld e,a
        add a,a
        add a,e
        add a,a
        add a,a
        ld e,a                  ; Half of A*FRAME, which fits in a byte.
        ld d,0
        add hl,de
        add hl,de
        ret

; A routine that puts the sprite at HL in column C, from row A down.
sprite  macro see_through
        local cells,row
        push ix
        push hl
        pop ix
        ld l,a
        ld h,high rows
        call cells
        call cells
        call cells
        pop ix
        ret
cells:  ld b,8
row:    locate
        ex de,hl
        rept 3,cell
        ld a,(ix+8*cell)
        if see_through
        or (hl)
        endif
        ld (hl),a
        inc l
        endm
        ex de,hl
        inc ix
        inc l
        djnz row
        ld de,CELLS-8
        add ix,de
        ret
        endm

draw:   sprite 0
overlay: sprite 1

; Gives bright ink E to three cells from column C, in B rows of cells from row L.
paint:  ld a,e
        or 64
.row:   push af
        ld h,high rows
        locate
        ld h,high (rows+512)
        ld d,(hl)
        ld a,l
        add a,8
        ld l,a
        pop af
        rept 3
        ld (de),a
        inc e
        endm
        djnz .row
        ret

; Moves the stars down, at two speeds. A star shows only where nothing else is.
STAR    equ %00010000
drift:  ld ix,stars
        ld h,high rows
        ld c,23
.star:  ld l,(ix+0)
        locate
        ld a,(de)
        xor STAR
        jr nz,.move
        ld (de),a
.move:  ld a,c
        and 2                   ; Every second frame, or every fourth.
        inc a
        ld b,a
        ld a,(clock)
        and b
        jr nz,.show
        inc l
        ld (ix+0),l
.show:  locate
        ld a,(de)
        or a
        jr nz,.next
        ld a,STAR
        ld (de),a
.next:  inc ix
        dec c
        jp p,.star
        ret

; The row of the star in each column.
stars:  rept 24,n
        db (n*n*37+n*90) & 255
        endm
