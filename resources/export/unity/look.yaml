--- !u!114 &12
MonoBehaviour:
  m_GameObject: {fileID: 10}
  m_Enabled: 1
  m_Script: {{script}}
  model: {fileID: 0}
  materials:{{materials}}
  blendShapes:{{blend_shapes}}
  ofOtherModels:{{of_other_models}}
  headBone: {{head_bone}}
  headRight: {{head_right}}
  headUp: {{head_up}}
  headCentre: {{head_centre}}
  screenMaterial: {{screen}}
  screenPlan: {{plan}}
