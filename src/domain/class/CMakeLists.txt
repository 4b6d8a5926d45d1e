makhos_layer(class USES room puzzle lesson ending search m)
