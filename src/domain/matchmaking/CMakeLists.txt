makhos_layer(matchmaking USES player)
