// In one bundle, so that they share one started core.

export * from "../../web/features/repertoire/compare";
export * from "../../web/features/repertoire/due";
export * from "../../web/features/repertoire/positions";
export * from "../../web/features/repertoire/recalls.section";
export * from "../../web/features/studies/notes";
export * from "../../web/features/studies/revision";
export * from "../../web/features/studies/studies.section";
export * from "../../web/features/studies/tree";
export * from "../../web/pages/study/analysis/drawings";
export * from "../../web/pages/study/library/pasted-link";
export * from "../../web/pages/study/library/search";
export * from "../../web/pages/study/pdn";
export * from "../../web/pages/study/studies/files";
export * from "../../web/platform/core/core";
export * from "../../web/platform/core/instance";
export * from "../../web/platform/core/rules";
export * from "../../web/platform/i18n/language";
export * from "../../web/platform/storage/section";
