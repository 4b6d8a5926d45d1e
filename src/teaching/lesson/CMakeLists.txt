makhos_layer(lesson USES endgame notation)
