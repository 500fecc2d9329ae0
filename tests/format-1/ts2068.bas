#machine ts2068
#dialect zxrun
#autostart 100
10 LET f=7: SAVE "ts2068" LINE 100: STOP
100 ON ERR RESET : SOUND 8,0: PRINT f
# f = 7
#variables 660000070000
