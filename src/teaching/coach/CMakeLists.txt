makhos_layer(coach USES search notation base)
