fileFormatVersion: 2
guid: {{guid}}
TextureImporter:
  serializedVersion: 13
  mipmaps:
    enableMipMap: 1
    sRGBTexture: {{srgb}}
  textureSettings:
    serializedVersion: 2
    filterMode: {{filter}}
    aniso: 1
    mipBias: 0
    wrapU: {{wrap}}
    wrapV: {{wrap}}
  nPOTScale: 0
  alphaUsage: 1
  textureType: 0
  textureShape: 1
  swizzle: 50462976
  platformSettings:
  - serializedVersion: 4
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 16384
    textureFormat: -1
    textureCompression: {{compression}}
