makhos_layer(player USES room m)
