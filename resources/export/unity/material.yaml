%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  serializedVersion: 8
  m_Name: {{name}}
  m_Shader: {{shader}}
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:{{textures}}
    m_Ints: []
    m_Floats:{{floats}}
    m_Colors:{{colors}}
