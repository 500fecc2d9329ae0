; The flight. The field has eight lanes, and one thing falls down each of them:
; a rock (a digit of the course), a crystal (a *), or nothing.

SHIP_Y  equ 168
REACH   equ 15                  ; Over half a lane, so that no gap is safe.

; The fields of a lane.
COLUMN  equ 0
TOP     equ 1                   ; A word, in 256ths of a pixel.
THING   equ 3

; Calls a routine for each lane, with the lane in IX and its column in C.
each_lane macro routine
        local again
        ld ix,lanes
again:  ld c,(ix+COLUMN)
        call routine
        ld de,4
        add ix,de
        ld a,(ix+COLUMN)
        or a
        jp p,again
        endm

; Sets E to a step if one bit of a row of the keyboard shows a key down.
on_key  macro row,mask,step
        local up
        ld a,row
        in a,(254)
        and mask
        jr nz,up
        ld e,step
up:
        endm

; Flies until the ship touches something, and returns that thing to BASIC.
fly:    xor a
        ld (touched),a
.frame: halt
        ld hl,clock
        inc (hl)
        call steer
        each_lane fall
        call draw_ship          ; Before the stars, to beat the television's beam.
        call drift
        ld bc,(touched)
        ld a,c
        or a
        jr z,.frame
        push bc
        cp '*'
        call z,chirp
        pop bc
        ret

; Rubs the ship out, and moves it.
steer:  ld e,0
        in a,(31)               ; With no joystick, this is 255.
        and 3
        jp pe,.keys             ; Neither way, or both.
        ld e,2
        rrca
        jr c,.keys
        ld e,-2
.keys:  on_key $df,2,-2         ; O
        on_key $df,1,2          ; P
        on_key $f7,16,-2        ; The left arrow, on 5.
        on_key $ef,4,2          ; The right arrow, on 8.
        push de
        ld hl,blank
        call at_ship
        call draw
        pop de
        ld a,(ship_x)
        add a,e
        cp 176
        ret nc
        ld (ship_x),a
        ret

; The sheet has the ship at four places within a cell, with two flames.
draw_ship:
        ld a,(clock)
        and 4
        ld b,a
        ld a,(ship_x)
        rrca
        and 3
        or b
        ld hl,ships
        call frame_at
        call at_ship
        call overlay
        ld l,SHIP_Y
        irp ink,7,5,6           ; A white nose, cyan wings and a yellow flame.
        ld e,ink
        ld b,1
        call paint
        endm
        ret

; Returns the ship's column in C, and its row in A.
at_ship:
        ld a,(ship_x)
        rrca
        rrca
        rrca
        and 31
        ld c,a
        ld a,SHIP_Y
        ret

; Moves a lane's thing down. The low three bits of its code add to its speed.
fall:   ld a,(ix+THING)
        and 7
        add a,a
        add a,a
        add a,a
        ld hl,speed
        add a,(hl)
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        ld e,(ix+TOP)
        ld d,(ix+TOP+1)
        add hl,de
        ld (ix+TOP),l
        ld (ix+TOP+1),h
        ld a,h
        sub 192
        cp 8
        jr nc,show
; It has left the screen, so the next thing of the course starts from above.
        ld (ix+TOP+1),-24
        ld hl,(place)
        ld a,(hl)
        ld (ix+THING),a
        inc l
        ld (place),hl
        ret

; Draws a lane's thing. The top three rows of a frame are empty, and they rub
; out the frame before, so nothing may fall by more than three pixels at a time.
show:   ld a,(ix+THING)
        ld hl,gems
        ld e,4
        cp '*'
        jr z,.draw
        cp '0'
        ret c
        ld hl,rocks
        ld de,(inks)
        rrca
        jr nc,.draw
        ld hl,rocks+STRIP
        ld e,d
.draw:  push hl
        ld l,(ix+TOP+1)
        ld b,4
        call paint
        pop hl
        ld a,(ix+TOP+1)         ; It turns as it falls.
        rrca
        rrca
        rrca
        and 15
        call frame_at
        ld a,(ix+TOP+1)
        call draw
; Is it level with the ship, and within reach of it?
        ld a,(ix+TOP+1)
        sub SHIP_Y-13
        cp 20
        ret nc
        ld a,c
        add a,a
        add a,a
        add a,a
        add a,4+REACH           ; The ship's middle is 4 left of a sprite's.
        ld hl,ship_x
        sub (hl)
        cp 2*REACH
        ret nc
        ld a,(ix+THING)
        ld (touched),a
        cp '*'
        ret nz
        ld (ix+THING),'.'
        ld a,(ix+TOP+1)
        ld hl,blank
        jp draw

; Empties the field, and puts the ship in the middle.
clear_field:
        ld a,88
        ld (ship_x),a
        each_lane .lane
        ret
.lane:  ld (ix+THING),'.'
        xor a
.wipe:  ld hl,blank
        call draw
        ld a,l
        cp 192
        jr c,.wipe
        ld l,0
        ld e,7
        ld b,24
        jp paint

        include "draw.asm"
        include "effects.asm"

speed:  db 0                    ; In 64ths of a pixel a frame. BASIC sets it,
inks:   db 0,0                  ; and these too.
ship_x: db 0
clock:  db 0
touched: dw 0
place:  dw course               ; The next thing to fall.
; The lanes start at different heights, so that rocks do not come as a wall.
lanes:  rept 8,n
        db 3*n,0,(n*5 & 7)*24,'.'
        endm
        db -1
