--- !u!108 &{{id}}2
Light:
  m_GameObject: {fileID: {{id}}0}
  m_Enabled: 1
  serializedVersion: 11
  m_Type: {{type}}
  m_Color: {{color}}
  m_Intensity: {{intensity}}
  m_Range: {{range}}
  m_SpotAngle: {{angle}}
  m_InnerSpotAngle: {{inner_angle}}
  m_Shadows:
    m_Type: {{shadows}}
    m_Resolution: -1
    m_CustomResolution: -1
    m_Strength: 1
    m_Bias: 0.05
    m_NormalBias: 0.4
    m_NearPlane: 0.2
  m_CullingMask:
    serializedVersion: 2
    m_Bits: 4294967295
  m_RenderingLayerMask: 1
  m_Lightmapping: 4
  m_UseColorTemperature: 0
