makhos_layer(review USES coach opening)
