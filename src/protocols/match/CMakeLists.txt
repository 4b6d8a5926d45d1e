makhos_layer(match USES i18n hub pdn notation)
