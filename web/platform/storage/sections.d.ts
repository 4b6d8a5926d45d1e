/** Made by the build: loads every `*.section.ts`. */
declare module "site:sections" {}
declare module "*.css" {}
